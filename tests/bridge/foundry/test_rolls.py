"""The damage that a chat message offers. The messages are imitations of each system's."""

import pytest


def rolls(*totals):
    return [{"total": total} for total in totals]


def inline(total):
    return f'<a class="inline-roll inline-result"><i class="fa-solid"></i> {total}</a>'


def pool(title, *successes):
    areas = (f'<div class="tray-success-area">\n<div>Succès: {n}</div>\n</div>' for n in successes)
    content = (
        f'<div class="wod20-roll"><div class="tray-title-area">{title}</div>{"".join(areas)}</div>'
    )
    return {"content": content, "rolls": rolls(2, 7, 8, 1, 9)}


def cthulhu(kind, *totals, **load):
    return {"flags": {"CoC7": {"load": {"as": kind, **load}}}, "rolls": rolls(*totals)}


def fork(damage):
    flags = {"mothershiprpg": {"card": {"data": {"damageTotal": damage}}}}
    return {"content": '<div class="mothership"></div>', "flags": flags, "rolls": rolls(41, 6)}


MESSAGES = {
    "worldofdarkness": [
        (pool("Griffes (Dégâts)", 2), [2]),
        (pool("Uzi (Dégâts)", 3, 0, 1), [3, 1]),
        (pool("Griffes (Attaque)", 4), []),
    ],
    "mosh": [
        ({"content": f'<div class="mosh">{inline(7)}{inline(2)}</div>', "rolls": rolls(41)}, [7]),
        ({"content": f'<div class="mosh">{inline(7)}</div>'}, [7]),
        ({"content": '<div class="mosh">A miss</div>', "rolls": rolls(88)}, []),
    ],
    "mothershiprpg": [(fork(6), [6]), (fork(None), [])],
    "CoC7": [
        (cthulhu("CoC7ChatCombatRanged", 34, 4, 9, damage=[{"parts": rolls(4, 9)}]), [4, 9]),
        (cthulhu("CoC7ChatCombatRanged", 34, damage=[]), []),
        (cthulhu("CoC7ChatDamage", 5), [5]),
        (cthulhu("CoC7ChatDamage"), []),
        (cthulhu("CoC7SanCheckCard", 71, 3), []),
        (cthulhu("CoC7ChatMessage", 8), [8]),
    ],
    "maison": [({"content": inline(3.5), "rolls": rolls(17, 6, -1)}, [17, 6, 3])],
}
IN_ANY_SYSTEM = [({"content": "9", "rolls": rolls(9)}, [9]), ({"content": "Take 3"}, [])]


@pytest.mark.parametrize("system", MESSAGES)
def test_a_message_offers_its_damage_and_never_the_sum_of_its_dice(open_page, system):
    messages, expected = zip(*MESSAGES[system], *IN_ANY_SYSTEM, strict=True)
    with open_page() as page:
        page.goto("/index.html")
        found = page.evaluate(
            "async ([id, messages]) => {"
            "  window.game = { system: { id }, i18n: { localize: () => 'Dégâts' } };"
            "  const { amountsIn } = await import('/module/scripts/rolls.js');"
            "  const blank = { content: '', rolls: [], flags: {} };"
            "  return messages.map((each) => amountsIn({ ...blank, ...each })) }",
            [system, list(messages)],
        )
    assert found == list(expected)
