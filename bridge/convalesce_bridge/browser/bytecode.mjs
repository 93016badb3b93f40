// Run by Node.js for bytecode.py. It starts Pyodide on a folder of the engine's files.

import { join } from "node:path";
import { pathToFileURL } from "node:url";

const root = process.argv[2];
try {
  const { loadPyodide } = await import(pathToFileURL(join(root, "pyodide", "pyodide.mjs")).href);
  const pyodide = await loadPyodide();
  pyodide.mountNodeFS("/build", root);
  pyodide.runPython(`
    import shutil, sys
    shutil.unpack_archive("/build/python.zip", "/packages")
    sys.path.append("/packages")
    from convalesce_bridge.browser.compiling import add_bytecode
    add_bytecode("/build", "/packages")
  `);
} catch (error) {
  console.error(error.message); // Node.js would print all of Pyodide's script with it.
  process.exitCode = 1;
}
