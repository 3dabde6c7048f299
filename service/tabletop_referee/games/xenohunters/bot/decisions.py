"""A bot's answers to pending decisions."""

from tabletop_referee import Action
from tabletop_schemas.xenohunters.actions import Answer, ChooseSide, Join, Permit

from .outlook import Outlook


def decide(outlook: Outlook) -> Action | None:
    choices = outlook.choices
    # Once the Reactor has blown, the hunters are the side to be on, unless they must also outlive the Xenos.
    side = "hunters" if outlook.view.burning and not outlook.must_outlive else "xenos"
    return (
        outlook.best(choices.of(Answer), lambda answer: not answer.decoys)
        or outlook.best(choices.of(Permit), lambda permit: not permit.allow)
        or outlook.best(choices.of(Join), lambda join: not join.accept)
        or outlook.best(choices.of(ChooseSide), lambda choice: choice.side != side)
    )
