"""What a wound brings: a row of the book's table, and Bleeding."""

from convalesce import Character, Dice, Table, Text, hookimpl

_WOUND_DIE = Dice(1, 10, lowest=0)


@hookimpl(optionalhook=True)
def on_each_wound(table: Table, character: Character) -> None:
    (row,) = character.roll(_WOUND_DIE, Text("The Wounds table"), by=table).faces
    told = Text("Read row {row} of the book's Wounds table.", row=row)
    character.log(told, tag="wound_table")
