"""This module names each habit that `habits` can find in a player's mistakes, and says what to do differently.

Programs read the keys in `review --last --json`, and people type them after `drill --habit`, so they must not change.
"""

from cardcli.core.game import HabitText

HABITS = {
    # These are about which dice to keep.
    "broken-straight": HabitText("Breaking a straight", "Look for a run of numbers before you keep a pair."),
    "long-shot-straight": HabitText("Chasing a straight", "Go for a straight only with most of it in hand."),
    "filled-number": HabitText(
        "Chasing a number that is filled", "Look at your card first, and keep dice that an open box wants."
    ),
    "open-number": HabitText("Passing over an open number", "Collect a number whose box is open, even a low one."),
    "low-dice": HabitText("Keeping low dice", "A high die is often worth more than a low pair."),
    "broken-set": HabitText("Breaking up a set", "Keep dice that match."),
    "extra-dice": HabitText("Keeping a die too many", "Reroll every die that doesn't help the box that you want."),
    "useful-die": HabitText("Rerolling a useful die", "Keep an odd die if it is high, or helps a second box."),
    "wrong-dice": HabitText("Keeping the wrong dice", "Pick a box to aim at, and then keep the dice for it."),
    # These are about when to stop.
    "early-stop": HabitText("Stopping with rerolls left", "Use your rerolls on the dice that your score can spare."),
    "needless-reroll": HabitText("Rerolling a good score", "When the dice already fit a hard box, take it."),
    "needless-skip": HabitText("Skipping too readily", "Count your turns against your open boxes before you skip."),
    "missed-skip": HabitText("Taking too little, in place of a skip", "With turns to spare, wait for better dice."),
    # These are about which box to fill.
    "early-chance": HabitText("Spending chance early", "Save it for high dice that fit nowhere else."),
    "lost-bonus": HabitText("Giving up the bonus", "Dump a bad roll in a cheap box, not in a high number."),
    "hasty-upper": HabitText("Filling an upper box too soon", "Skip, and wait for enough dice to earn the bonus."),
    "lower-first": HabitText("Putting too few dice in an upper box", "Spare the bonus, and take a lower box instead."),
    "upper-first": HabitText(
        "Passing over the upper boxes", "Put three or more alike in their own box, even for fewer points."
    ),
    "cheap-fill": HabitText("Spending a good box on poor dice", "Take less now in a box that is worth little."),
    "missed-points": HabitText("Passing up points", "Check every open box: a good score may not come again."),
    "wrong-zero": HabitText("Taking a 0 in the wrong box", "Give up the box that you can least expect from."),
    "wrong-box": HabitText(
        "Filling the wrong box", "When two boxes pay the same, fill the one that is harder to roll."
    ),
}
