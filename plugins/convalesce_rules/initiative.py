"""The order of a fight: whose go it is, and which round."""

from collections.abc import Iterator

import attrs

from convalesce import (
    Action,
    Badge,
    Character,
    Fact,
    Plugin,
    Refused,
    Table,
    Text,
    arg,
    command,
    component,
    hookimpl,
    hookspec,
)


@attrs.frozen
class Place:
    character: str
    initiative: int


@component("convalesce.initiative")
class Fight:
    """The table carries it. Characters are named by id, and `places` are in order.

    `given` holds the go until it is passed, whatever happens to the order. With `elsewhere`,
    someone who is not in the campaign has it. `announced` is the last whom the log gave it to.
    Those who have `started` their go this round may have been interrupted. Places may be taken
    before the fight has `begun`.
    """

    round: int = 1
    places: tuple[Place, ...] = ()
    gone: tuple[str, ...] = ()
    given: str | None = None
    elsewhere: bool = False
    announced: str | None = None
    begun: bool = False
    started: tuple[str, ...] = ()


@hookimpl
def declare() -> Plugin:
    return Plugin(title=Text("Initiative"), independent=True)


@hookspec
def on_go_start(table: Table, character: Character) -> None:
    """The character's go begins. It comes once a round, even if the go is interrupted."""


@hookspec
def on_go_end(table: Table, character: Character) -> None:
    """The character has finished their go."""


def _in_play(table: Table, character_id: str) -> Character | None:
    character = table.character(character_id)
    return character if character and not (character.dead or character.shelved) else None


def _acting(table: Table) -> Character | None:
    fight = table[Fight]
    if fight.elsewhere or not table.in_combat:
        return None
    if holder := _in_play(table, fight.given or ""):
        return holder
    gone = set(fight.gone)
    waiting = (_in_play(table, p.character) for p in fight.places if p.character not in gone)
    return next((c for c in waiting if c and not _is_passed_over(c)), None)


def _is_passed_over(character: Character) -> bool:
    """A player whose character cannot act keeps their place, since they may have a roll to make."""
    return character.npc and bool(character.objection("act") or character.objection("take_a_go"))


def _announce(table: Table, *, aloud: bool = True) -> None:
    if table.in_combat:
        table.update(Fight, begun=True)
    acting = _acting(table)
    if (acting and acting.id) != table[Fight].announced:
        table.update(Fight, announced=acting and acting.id)
        if acting and aloud:
            acting.log(Text("Has the go."), tag="go")
            _start_go(table, acting)


def _start_go(table: Table, character: Character) -> None:
    table.update(Fight, given=character.id)
    if character.id not in (started := table[Fight].started):
        table.update(Fight, started=(*started, character.id))
        character.announce("on_go_start")


def _rank(place: Place) -> tuple[int, int, str]:
    """Ties go to whoever was added first. Ids are numbered, so a shorter one is older."""
    return -place.initiative, len(place.character), place.character


@command("initiative", example="initiative Ana 1d10+5", players=True)
class Initiative:
    """Give characters a place in the fight, highest first. Given none, they leave it."""

    characters: tuple[Character, ...] = arg("Characters")
    amount: int | None = arg(
        "Initiative", default=None, positional=True, rolled=True, adds_to="initiative"
    )
    before: Character | None = arg("Or just before", default=None, gm_only=True)
    after: Character | None = arg("Or just after", default=None, target=True)

    def __attrs_post_init__(self) -> None:
        if sum(each is not None for each in (self.amount, self.before, self.after)) > 1:
            raise Refused(Text("Give a number, or one character to go before or after."))

    def run(self, table: Table) -> None:
        fight, moved = table[Fight], {character.id for character in self.characters}
        is_under_way = fight.round > 1 or bool(fight.gone or fight.given)
        if is_under_way and (acting := _acting(table)):
            table.update(Fight, given=acting.id)
        places = [place for place in fight.places if place.character not in moved]
        if other := self.before or self.after:
            self._put_beside(other, places)
        elif self.amount is not None:
            self._join(table, places, self.amount)
        else:
            self._leave(table)
        table.update(Fight, places=tuple(places))
        # While the first numbers come in, the next one may be higher.
        _announce(table, aloud=is_under_way or not (other or self.amount is not None))

    def _join(self, table: Table, places: list[Place], score: int) -> None:
        told = Text("Initiative {initiative}.", initiative=score)
        if not table.in_combat:
            told = Text("Initiative {initiative}, once combat starts.", initiative=score)
        for character in self.characters:
            new = Place(character.id, score)
            former = table[Fight].places
            ahead = {place for place in places if _rank(place) < _rank(new)}
            if new in former:  # The same number again must not undo a tie that was settled.
                ahead = {p for p in places if p.initiative > score} | {*former[: former.index(new)]}
            places.insert(max((n for n, p in enumerate(places, 1) if p in ahead), default=0), new)
            character.log(told, tag="initiative")

    def _put_beside(self, other: Character, places: list[Place]) -> None:
        index = next((n for n, place in enumerate(places) if place.character == other.id), None)
        if index is None:
            reason = Text("Name someone else, who has a place in the fight.")
            raise Refused(reason, field="before" if self.before else "after")
        score, index = places[index].initiative, index + (self.after is not None)
        places[index:index] = [Place(character.id, score) for character in self.characters]
        name = Text("an NPC") if other.npc else other.name
        told = Text("Goes just after {name}.", name=name)
        if self.before:
            told = Text("Goes just before {name}.", name=name)
        for character in self.characters:
            character.log(told, tag="initiative")

    def _leave(self, table: Table) -> None:
        for character in self.characters:
            if any(place.character == character.id for place in table[Fight].places):
                character.log(Text("Leaves the order of the fight."), tag="initiative")
            if table[Fight].given == character.id:
                table.update(Fight, given=None)


@command("next", example="next")
class Next:
    """Pass the go. After the last one, the turn ends."""

    to: Character | None = arg("To this character, out of order", default=None)
    finished: bool = arg("Whoever has the go now does not get it back", default=False)
    nobody: bool = arg("To someone who is not in the campaign", default=False)

    def __attrs_post_init__(self) -> None:
        if self.to and self.nobody:
            words = Text("The go passes to a character or to someone else, not both.")
            raise Refused(Text.term(words, Text("Give to or nobody, not both.")), field="nobody")

    def run(self, table: Table) -> None:
        if not table.in_combat:
            typed = Text("There is no combat. Begin one with “combat start”.")
            raise Refused(Text.term(Text("There is no combat. Begin one first."), typed))
        if self.to and self.to.shelved:
            raise Refused(Text("{name} is shelved.", name=self.to.name), field="to")
        acting, to = _acting(table), self.to and self.to.id
        is_step_back = to in table[Fight].gone
        if acting and acting is not self.to and (not to or (self.finished and not is_step_back)):
            _start_go(table, acting)  # The first go of a fight may have begun unannounced.
            table.update(Fight, gone=(*table[Fight].gone, acting.id))
            acting.announce("on_go_end")
        gone = tuple(each for each in table[Fight].gone if each != to)
        table.update(Fight, gone=gone, given=to, elsewhere=self.nobody)
        _announce(table)
        if self.to:
            _start_go(table, self.to)
        elif _acting(table) is None and not self.nobody:
            table.end_turn()


@hookimpl
def on_combat_start(table: Table) -> None:
    if fight := table.get(Fight):
        table.put(Fight(places=fight.places))
        _announce(table)


@hookimpl
def on_combat_end(table: Table) -> None:
    table.drop(Fight)


@hookimpl
def on_table_turn_end(table: Table) -> None:
    if table.in_combat:
        fight = table[Fight]
        table.put(Fight(round=fight.round + 1, places=fight.places))
        if fight.places:
            table.log(Text("Round {round}.", round=fight.round + 1), tag="round")
        _announce(table)


@hookimpl
def on_change(table: Table) -> None:
    """Whoever is shelved, or comes back, may lose the go or get it."""
    if table.has(Fight):
        _announce(table)


@hookimpl
def on_death(table: Table) -> None:
    on_change(table)


@hookimpl
def on_enable(table: Table) -> None:
    """The combat that it knew may have ended while it was off."""
    if table[Fight].begun and not table.in_combat:
        table.drop(Fight)


@hookimpl
def describe(table: Table, character: Character) -> Iterator[Fact | Badge | Action]:
    places = table[Fight].places
    score = next((place.initiative for place in places if place.character == character.id), None)
    yield Fact("initiative", score, None if score is None else Text("Initiative"), public=True)
    acting = _acting(table) is character
    yield Fact("acting", acting, public=True)
    yield Fact("has_gone", character.id in table[Fight].gone, public=True)
    if acting:
        yield Badge("acting", Text("Acting"), "info")
    if score is not None and table.in_combat:
        yield Action(Text("Leave the fight"), "initiative")


@hookimpl
def describe_table(table: Table) -> Iterator[Fact | Action]:
    if not table.in_combat:
        yield Fact("round", None, public=True)
        return
    fight, acting = table[Fight], _acting(table)
    yield Fact("round", fight.round, Text("Round"), public=True)
    # For the GM alone, since they tell how many NPCs there are.
    yield Fact("order", [p.character for p in fight.places if _in_play(table, p.character)])
    yield Fact("acting", acting.id if acting else None)
    yield Action(Text("Next"), "next")
    yield Action(Text("Initiative"), "initiative")
