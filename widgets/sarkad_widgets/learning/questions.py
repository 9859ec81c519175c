"""Practice questions on Sarkad. Answers come from the engine, and so do the usual slips."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

from sarkad import Check, Rulings, Step, d100
from sarkad.core.bounds import MAX_NUMBER
from sarkad.core.catalogue import _, number
from sarkad.core.house import NO_HOUSE
from sarkad.core.house_rows import Face
from sarkad.core.steps import D100
from sarkad.d100.attacks import WHOLE
from sarkad.d100.defences import defence_reads
from sarkad.d100.reads import ARMOUR
from sarkad.d100.sheet import PIECES, STATS
from sarkad.log import Fighter
from sarkad.text import words
from sarkad.text.wording import attack_name
from sarkad.text.working import term_label


class Question(NamedTuple):
    """`given` lists the columns of each sheet to show; `slips` explains some wrong answers."""

    text: str
    given: Sequence[tuple[Fighter, Sequence[str]]]
    answer: int
    steps: Sequence[Step]
    slips: Mapping[int, str]


Maker = Callable[[Random, Rulings], Question]
_SURE = {"attack": 100, "defence": 1, "adrenaline": 100, "own_adrenaline": 100}
# No die alone is sure to pass or fail under every threshold.
_HIT, _MISS = {"attack": MAX_NUMBER, "defence": -MAX_NUMBER}, {"attack": -MAX_NUMBER}


def _pair(dice: Random) -> tuple[d100.Fighter, d100.Fighter]:
    def fighter(name: str, armour: d100.Armour) -> d100.Fighter:
        weapon = d100.Weapon(
            kind="sword", attack=dice.randint(10, 16), defence=dice.randint(2, 5), range=20
        )
        plain = d100.Fighter(
            name,
            dice.randint(35, 60),
            energy=dice.randint(7, 12),
            max_energy=15,
            weapon=weapon,
            projectile=d100.Projectile(attack=dice.randint(3, 8), range=dice.randint(5, 9)),
            shield=d100.Item(defence=dice.randint(4, 8), durability=dice.randint(2, 9)),
            armour=armour,
        )
        return replace(plain, **{stat: dice.randint(8, 23) for stat in STATS})  # type: ignore[arg-type]

    pieces = {piece: d100.Item(defence=dice.randint(1, 4)) for piece in PIECES}
    return fighter("Maud", d100.Armour()), fighter("Odon", d100.Armour(**pieces))


def _forgotten(step: Step | Check, answer: int, sign: int = -1) -> dict[int, str]:
    """The answers reached by leaving out one term."""
    return {
        answer + sign * term.value: _(
            "You may have left out the {value} ({term}).",
            value=("+" if term.value > 0 else "") + number(term.value),
            term=term_label(term, step),
        )
        for term in step.terms
        if term.key != "d100"
    }


def _lowest_die(text: str, check: Check, *given: tuple[Fighter, Sequence[str]]) -> Question:
    by_total = max(1, check.needed)
    die = next((span[0] for span in check.spans() if check.passes(span[0])), by_total)
    slips = _forgotten(check, check.needed, sign=1)
    slips[by_total + 1] = _("Reaching the threshold is enough: there is no need to beat it.")
    question = _("What is the lowest d100 that succeeds?")
    if die > D100:
        question = _("No d100 is high enough. What would it have to show?")
    elif not check.chance:
        question = _("House rules make every d100 miss. What is the lowest whose total is enough?")
    elif any(face.result for face in check.faces):
        question += " " + _("Mind the house rules on the attack die.")
    if die != by_total:
        slips = {by_total: _("That is by the total alone: a house rule on the die comes first.")}
    return Question(f"{text} {question}", given, die, [check.roll(die)], slips)


def _faceless(rulings: Rulings) -> Rulings:
    """For a question that itself says whether the attack hits."""
    return replace(rulings, house=NO_HOUSE)


def _hitting(dice: Random, check: Check) -> tuple[int, Face | None, str]:
    """A die that hits, its face, and what a question must say of it if faces change damage.

    Where no die hits, the question has to do without them.
    """
    if all(face.damage_percent == WHOLE for face in check.faces):
        return D100, None, ""
    if not (spans := [span for span in check.spans() if check.passes(span[0])]):
        return D100, None, " " + _("Leave aside the house rules on the attack die.")
    face = check.face(die := dice.choice(dice.choice(spans)))
    said = _("Her attack die shows {die}.", die=die)
    if face:
        said += " " + _("The house rule {name} applies.", name=words.quoted(face.key))
    return die, face, " " + said


def attack_roll(dice: Random, rulings: Rulings) -> Question:
    maud, odon = _pair(dice)
    blows: list[tuple[d100.ActionKind, int, list[str]]] = [
        ("armed", 0, ["attack", "weapon_attack"]),
        ("sudden-death", 0, ["attack", "dexterity"]),
        ("knock-down", 0, ["physique"]),
        ("shot", dice.randint(21, 35), ["dexterity", "weapon_range"]),
        ("throw", dice.randint(9, 10), ["physique", "projectile_range"]),
    ]
    kind, distance, keys = dice.choice(blows)
    action = d100.Action(kind, distance=distance)
    text = _(
        "Maud, who wears no armour, attacks Odon ({attack}).", attack=attack_name(action).lower()
    )
    if distance:
        text += " " + _("He is {distance} m away.", distance=distance)
    his = {"sudden-death": ARMOUR, "knock-down": ["physique"]}.get(kind, [])
    check, usual = d100.attack_roll(maud, odon, action, rulings), rulings.numbers.attack_threshold
    question = _lowest_die(text, check, (maud, keys), (odon, his))
    if check.threshold == usual:
        return question
    slip = _("Sudden death succeeds on {own}, not {usual}.", own=check.threshold, usual=usual)
    return question._replace(slips={**question.slips, usual - check.bonus: slip})


def damage(dice: Random, rulings: Rulings) -> Question:
    maud, odon = _pair(dice)
    action = d100.Action(dice.choice(["natural", "armed", "shot", "throw", "sudden-death"]))
    odon = replace(odon, armour=d100.Armour())
    _die, face, said = _hitting(dice, d100.attack_roll(maud, odon, action, rulings))
    step = d100.damage(maud, odon, action, rulings, face)
    # Leaving out a term changes what a face's multiplier adds, so that alone is offered.
    terms = step.terms[-1:] if face and face.damage_percent != WHOLE else step.terms
    slips = _forgotten(step._replace(terms=terms), step.value) if len(step.terms) > 1 else {}
    for rounding in ("down", "up"):
        other = d100.damage(maud, maud, action, replace(rulings, rounding=rounding), face)
        slips[other.value] = _("Check which way your table rounds shares of base attack.")
    text = _(
        "Maud hits an opponent with no armour ({attack}). What is the damage?",
        attack=words.action(action.kind).lower(),
    )
    given = [(maud, ["attack", "weapon_attack", "projectile_attack"])]
    return Question(text + said, given, step.value, [step], slips)


def defence_roll(dice: Random, rulings: Rulings, surprised: bool = False) -> Question:
    odon = _pair(dice)[1]
    texts: dict[d100.Defence, str] = {
        "dodge": _("Odon dodges."),
        "block": _("Odon blocks with his sword."),
        "endure": _("Odon endures the blow."),
    }
    defence, text = dice.choice(list(texts.items()))
    if surprised:
        text = _("Ambushed from the front, on the fight's first attack:") + " " + text
    reads = defence_reads(odon, d100.Action("armed", defence=defence)).target
    keys = [
        "defence",
        "dexterity",
        "speed",
        "courage",
        "physique",
        *(k for k in reads if k in ARMOUR),
    ]
    question = _lowest_die(
        text, d100.defence_roll(odon, defence, "weapon", surprised, rulings), (odon, keys)
    )
    ready = d100.defence_roll(odon, defence, "weapon", rulings=rulings).needed
    return question._replace(slips={**question.slips, ready: _("Surprise sets base defence to 0.")})


def initiative(dice: Random, _rulings: Rulings) -> Question:
    (maud, _odon), die = _pair(dice), dice.randint(1, 100)
    step = d100.initiative(maud, die)
    text = _("Maud rolls {die} for initiative. What is her total?", die=die)
    slips = {
        die + maud.dexterity: _("Initiative adds speed, not dexterity."),
        **_forgotten(step, step.value),
    }
    return Question(text, [(maud, ["dexterity", "speed"])], step.value, [step], slips)


def outnumbering(dice: Random, rulings: Rulings) -> Question:
    kinds: list[d100.ActionKind] = ["armed", "shot"]
    few, extra, kind = dice.randint(1, 3), dice.randint(1, 5), dice.choice(kinds)
    term = d100.outnumbering_bonus(kind, extra, rulings)
    text = _(
        "It is {many} against {few}, and the smaller side has failed its courage test. What does "
        "the larger side add to an attack roll ({attack})?",
        many=few + extra,
        few=few,
        attack=words.action(kind).lower(),
    )
    other = d100.outnumbering_bonus("shot" if kind == "armed" else "armed", extra, rulings)
    slips = {
        d100.outnumbering_bonus(kind, few + extra, rulings).value: _(
            "Only the extra members count."
        ),
        other.value: _(
            "It is {melee} for each extra member in melee, and {ranged} at range.",
            melee=rulings.numbers.outnumbering,
            ranged=rulings.numbers.outnumbering_ranged,
        ),
    }
    return Question(text, [], term.value, [Step("S5", "bonus", "", term.value, (term,))], slips)


def death_test(dice: Random, rulings: Rulings) -> Question:
    odon = _pair(dice)[1]
    given = odon, ["energy", "max_energy", "courage"]
    if dice.random() < 0.5:
        return _lowest_die(
            _("Odon takes the survival test."), d100.survival_test(odon, rulings), given
        )
    question = _lowest_die(
        _("Odon takes the adrenaline test."), d100.adrenaline_test(odon, rulings), given
    )
    slip = {question.answer - odon.courage: _("Courage counts only in the survival test.")}
    return question._replace(slips={**question.slips, **slip})


def limb_hit(dice: Random, rulings: Rulings) -> Question:
    odon = _pair(dice)[1]
    odon = replace(odon, health=dice.randint(2, 25))
    limbs: list[d100.Location] = ["arms", "legs"]
    location, wound = dice.choice(limbs), dice.randint(8, 30)

    def left(at: d100.Location) -> int:
        return d100.take_wound(odon, d100.capped_wound(odon, at, wound, rulings)[0])[0].health

    taken, limits = d100.capped_wound(odon, location, wound, rulings)
    text = _(
        "Odon takes a wound of {wound} ({location}), after the screen. "
        "How much health has he left?",
        wound=wound,
        location=words.word(location),
    )
    slips = {
        left("legs" if location == "arms" else "arms"): _("That is the other limb's floor."),
        left("body"): _("You ignored the floor, which limits a hit to a limb."),
    }
    steps = [*limits, *d100.take_wound(odon, taken)[1]]
    return Question(text, [(odon, ["health", "max_health"])], left(location), steps, slips)


def failed_defence(dice: Random, rulings: Rulings) -> Question:
    maud, odon = _pair(dice)
    odon = replace(odon, defence=0, dexterity=0, speed=0, courage=0, physique=0)
    odon = replace(odon, energy=MAX_NUMBER, max_energy=MAX_NUMBER)  # no cost reaches his health
    texts: dict[d100.Defence, str] = {
        "dodge": _("Maud's sword hits Odon's body, and his dodge fails."),
        "block": _("Maud's sword hits Odon's body, and his block with a shield fails."),
        "endure": _("Maud's sword hits Odon's body, and his roll to endure fails."),
    }
    defence, strike = dice.choice(list(texts)), d100.Action("armed")
    die, face, said = _hitting(dice, d100.attack_roll(maud, odon, strike, rulings))
    rulings, rolled = rulings if face else _faceless(rulings), {**_SURE, "attack": die}
    results = {
        d: d100.exchange(maud, odon, replace(strike, defence=d, modifiers=_HIT), rolled, rulings)
        for d in texts
    }
    # Before any adrenaline test.
    left = {d: d100.take_wound(odon, each.wound)[0].health for d, each in results.items()}
    slips = dict.fromkeys(left.values(), _("That is the screen of another defence."))
    blow = d100.damage(maud, odon, strike, rulings, face).value
    slips[results[defence].wound] = _("That is the wound: now take it off his health.")
    slips[odon.health - blow] = _("You forgot the screen, which comes off the damage.")
    steps = [step for step in results[defence].steps if step.kind in ("damage", "wound", "health")]
    given = (maud, ["attack", "weapon_attack"]), (odon, ["health", "shield_defence", *ARMOUR])
    text = texts[defence] + said + " " + _("How much health has he left?")
    return Question(text, given, left[defence], steps, slips)


def energy(dice: Random, rulings: Rulings) -> Question:
    maud, odon = _pair(dice)
    maud, effort = replace(maud, energy=dice.randint(0, 4)), dice.randint(2, 6)
    after = d100.exchange(
        maud,
        odon,
        d100.Action("sudden-death", modifiers=_MISS),
        {"attack": 1, "effort": effort},
        _faceless(rulings),
    )
    text = _(
        "Maud misses a sudden death; its d6 shows {die}. How much health has she left?", die=effort
    )
    slips = {
        maud.health - effort: _("Energy pays first: only the rest comes off health."),
        maud.health: _(
            "The cost is paid on the attempt, and what energy cannot pay comes off health."
        ),
    }
    steps = [step for step in after.steps if step.rule == "S21"]
    return Question(text, [(maud, ["health", "energy"])], after.attacker.health, steps, slips)
