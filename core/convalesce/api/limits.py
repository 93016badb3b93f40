"""Bounds on outside input, each set well above real use."""

NAME_LENGTH = 200
NUMBER = 1_000_000
DICE_PER_ROLL = 1_000
DIE_SIDES = 10_000
HITS = 50
YEARS_PER_SKIP = 10_000
CHARACTERS = 10_000
QUESTIONS_PER_CHARACTER = 50
# Of those, the rolls that their player began. Every command plays each of them again.
OWN_ROLLS_PER_CHARACTER = 5
LOG_ENTRIES_PER_COMMAND = 500_000
LOG_ENTRIES_SENT = 1_000
NESTING = 40
FILE_BYTES = 256 * 1024 * 1024
# Rules that keep answering one another past this many rounds are looping.
RULE_ROUNDS = 50
