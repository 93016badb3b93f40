/** What the build writes at the top of offline.js. */
declare const BUILD: { version: string; files: string[] };

/** As much of a service worker as ours uses. TypeScript's own cannot be had beside the DOM's. */
interface OfflineScope {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(
    name: "install" | "activate" | "message" | "fetch",
    listen: (event: {
      request: Request;
      waitUntil(work: Promise<void>): void;
      respondWith(answer: Promise<Response>): void;
    }) => void,
  ): void;
}
