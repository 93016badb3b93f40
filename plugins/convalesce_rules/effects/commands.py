"""Starting and lifting effects."""

# mypy: disable-error-code="empty-body"

from collections.abc import Iterable

from convalesce import (
    Amount,
    Audience,
    Character,
    Duration,
    Refused,
    Table,
    Text,
    arg,
    command,
    fold,
    hookspec,
)
from convalesce.scripting import read_duration
from convalesce_rules.common import seen_by_field
from convalesce_rules.effects.lasting import Lasting, effects_of, find, forget, impose, lift, store
from convalesce_rules.effects.ticking import begin, fields_read
from convalesce_rules.scripts.model import Script
from convalesce_rules.scripts.tags import read_tags

_LARGEST_MODIFIER = 100


@hookspec
def effect_damage_types(character: Character | None) -> Iterable[str]:
    """Name the values of this plugin's `damage --type`: for this character, or for anyone."""


@hookspec(firstresult=True)
def effect_adds_up(name: str) -> bool | None:
    """Say True if the damage of an effect of this folded name adds to that of the one before."""


@hookspec
def effect_roll_tags() -> Iterable[str]:
    """Name the tags of this plugin's rolls, so that `effect --rolls` takes them."""


@hookspec
def saved_effect_names(table: Table) -> Iterable[str]:
    """Name the effects for which `saved_effect` answers."""


def _saved(table: Table) -> list[str]:
    return [name for names in table.hook.saved_effect_names(table=table) for name in names]


def _tags(table: Table) -> list[str]:
    return [tag for answer in table.hook.effect_roll_tags() for tag in answer]


def _types(table: Table, character: Character | None = None) -> list[str]:
    return [word for words in table.hook.effect_damage_types(character=character) for word in words]


@command("effect", example='effect Ana Burning --damage 1d6 --for "3 turns"')
class Impose:
    """Put characters under an effect, in place of any other of that name."""

    characters: tuple[Character, ...] = arg("Characters")
    text: str = arg("Effect", shortcuts=_saved)
    seen_by: Audience | None = seen_by_field()
    for_: Duration | None = arg("How long", default=None, minimum=1)
    damage: Amount | None = arg("Damage each time", default=None, minimum=1)
    every: Duration | None = arg("How often, if not each turn", default=None, minimum=1)
    type: str | None = arg("Type of damage", default=None, offer=_types)
    source: str | None = arg("The source, if not its name", default=None)
    soak: bool = arg("Roll soak", default=False)
    modifier: int = arg(
        "Modifier to rolls", default=0, minimum=-_LARGEST_MODIFIER, maximum=_LARGEST_MODIFIER
    )
    advantage: bool = arg("Advantage on rolls", default=False)
    disadvantage: bool = arg("Disadvantage on rolls", default=False)
    rolls: str | None = arg("Only on these rolls, such as: soak, virtue", default=None)

    def run(self, table: Table) -> None:
        self._check_terms(table)
        says_what_it_does = self.damage or self.modifier or self.advantage or self.disadvantage
        if not says_what_it_does and (
            saved := table.hook.saved_effect(table=table, name=self.text)
        ):
            for character in self.characters:
                self._give_saved(table, character, saved)
            return
        rolls = read_tags(self.rolls, _tags(table)) if self.rolls else ()
        for character in self.characters:
            self._check_target(table, character)
            earlier = find(character, self.text)
            impose(
                table,
                character,
                earlier.name if earlier and earlier.known_as else self.text,
                lasts=self.for_,
                damage=self._damage_on(table, character),
                every=self.every,
                type=self.type,
                modifier=self.modifier,
                advantage=self.advantage,
                disadvantage=self.disadvantage,
                known_as=earlier.known_as if earlier else (),
                source=self.source,
                soak=self.soak,
                rolls=rolls,
                # Giving a secret effect again must not bring it to light.
                seen_by=self.seen_by or (earlier.seen_by if earlier else "owner"),
            )

    def _give_saved(self, table: Table, character: Character, script: Script) -> None:
        earlier = [each for each in effects_of(character) if each.key[0] == fold(script.name)]
        # Giving a secret effect again must not bring it to light.
        chosen = (each.seen_by for each in earlier if "seen_by" not in each.follows)
        seen_by = self.seen_by or next(chosen, None)
        with table.seen_by("gm" if script.after else seen_by or script.seen_by):
            since = table.now + _rolled(table, character, script.after, Text("Onset"))
            lasts = self.for_ or _rolled(table, character, script.lasts, Text("How long"))
        effect = Lasting(
            name=script.name,
            saved=True,
            seen_by=seen_by or script.seen_by,
            onset=since,
            since=since,
            until=since + max(1, lasts) if lasts or script.lasts else None,
            follows=tuple(
                key for key, own in (("for", self.for_), ("seen_by", seen_by)) if not own
            ),
            dose=1 + max(each.dose for each in earlier) if earlier and script.stacks else 0,
        )
        if not script.stacks:
            forget(character, script.name)
        store(character, effect)
        if since == table.now:
            begin(effect, table, character)
        else:
            told = Text(
                "{effect} will begin on {when}.", effect=script.name, when=Text.moment(since)
            )
            character.log(told, audience="gm")

    def _check_terms(self, table: Table) -> None:
        if self.advantage and self.disadvantage:
            raise Refused(Text("Give advantage or disadvantage, not both."), field="disadvantage")
        if self.rolls and not (self.modifier or self.advantage or self.disadvantage):
            raise Refused(Text("Say what it does to those rolls."), field="modifier")
        if self.damage is None:
            for field in "every", "type", "source", "soak":
                if getattr(self, field):
                    words = Text("Say how much damage it deals.")
                    typed = Text("{field} means nothing without damage.", field=field)
                    raise Refused(Text.term(words, typed), field="damage")
        elif self.for_ and self.for_ < (period := self.every or table.turn):
            reason = Text(
                "The effect would end before its first damage, which comes after {period}.",
                period=Text.duration(period),
            )
            raise Refused(reason, field="for")

    def _check_target(self, table: Table, character: Character) -> None:
        if self.advantage or self.disadvantage:
            character.require("roll_with_advantage")
        for field, label in ("source", Text("A source")), ("soak", Text("A soak roll")):
            if getattr(self, field) and field not in fields_read(table, character):
                reason = Text(
                    "{field} means nothing for {names}.", field=label, names=character.name
                )
                raise Refused(reason, field=field)
        if self.type and self.type not in (types := _types(table, character)):
            reason = Text(
                "{name} takes no damage of the type {type}. Their types: {types}.",
                name=character.name,
                type=Text.term(Text(self.type), self.type),
                types=[Text.term(Text(word), word) for word in types] or Text("none at all"),
            )
            raise Refused(reason, field="type")

    def _damage_on(self, table: Table, character: Character) -> str | None:
        if self.damage is None:
            return None
        earlier = find(character, self.text)
        if earlier and earlier.damage and table.hook.effect_adds_up(name=fold(self.text)):
            return _sum(Amount.parse(earlier.damage), self.damage)
        return str(self.damage)


def _rolled(table: Table, character: Character, duration: str, why: Text) -> int:
    amount, unit = read_duration(duration or "0s", table)
    return amount.roll(character, why, by=table).total * unit


def _sum(first: Amount, second: Amount) -> str:
    term = second if str(second).isalnum() else f"({second})"
    both = Amount.parse(f"{first}+{term}")
    return str(both if both.dice else both.maximum)


@command("lift", example="lift Ana Burning", title="Lift an effect")
class Lift:
    """End an effect."""

    characters: tuple[Character, ...] = arg("Characters")
    text: str = arg("Effect")

    def run(self, table: Table) -> None:
        if not any(find(character, self.text) for character in self.characters):
            present = {e.label: None for each in self.characters for e in effects_of(each)}
            reason = Text(
                "{effect} is no effect on {names}. Present effects: {effects}.",
                effect=self.text,
                names=[character.name for character in self.characters],
                effects=list(present) or Text("none"),
            )
            raise Refused(reason, field="text")
        for character in self.characters:
            lift(character, self.text)
