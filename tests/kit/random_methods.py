"""Writes random methods from the grammar of the language, with a stray value now and then."""

import re
import textwrap

GAME = """
from collections import namedtuple
from enum import IntEnum

import numpy as np

from boardsim import kit

Card = namedtuple("Card", "name cost gains")
Suit = IntEnum("Suit", "CLUBS HEARTS")
SHORT, LONG = [2, -1, 0], tuple(range(-3, 20))
ROADS = [[1, 2], [0], []]
SQUARE = ((1, 0, 2), (0, 3, -1))
STEPS = ((0, 1), (1, 0), (1, -1))
JUMPS = {3: 9, -1: 5, 0: 0}
PRICES = {"coin": 1, "gem": 4}
EDGES = {(0, 1): [4], (1, 0): []}
WORDS = ("coin", "gem", "")
CARDS = (Card("coin", 1, (1, 0)), Card("gem", 4, (0, 2)))
SOME, TABLE = frozenset({0, 2, 7}), np.array([[3, 0, -2], [1, 1, 5]], np.int8)


def scaled(number, by=2, *, plus=0):
    return number * by + plus


def perhaps(number):
    if number % 3:
        return number


def grown(items, number):
    items.append(number)
    return items


class Base(kit.Game):
    LIMIT = 4

    def helper(self, number):
        self.calls += 1
        return number + self.calls

    @property
    def lead(self):
        return self.gold[0] - self.gold[1]

    @staticmethod
    def halved(number):
        return number // 2


class Drawn(Base):
    seats = 3
    actions = (kit.Action("try {n}", n=range(-2, 4)),)
    switch = kit.Rule(True)
    costs = kit.Rule([1, 0, 3])
    gold = kit.Field(per_seat=True)
    row = kit.Field(3)
    grid = kit.Field((2, 3))
    hand = kit.Pile(["a", "b", "c"], per_seat=True)
    pot = kit.Field()
    calls = kit.Field()
    noted = kit.Field()

    def helper(self, number):
        return super().helper(number) - 1

    def note(self, number):
        self.noted = (self.noted * 31 + number % 30011 + 1) % 30011

    def apply(self, action, chance, n):
        a, b, flag, xs, ys = n, self.pot, n > 0, [n, 1], list(SHORT)
        pairs, seen, view, mine = [(0, n)], {1}, self.row, np.zeros(3, int)
BODY
        for number in [a, b, flag, len(seen), sum(seen)] + xs + ys + view.tolist() + mine.tolist():
            self.note(number)
        for first, second in pairs:
            self.note(first - 2 * second)

    def is_over(self):
        return False

    def score(self, seat):
        return 0
"""

# The forms before the | hold no other expression, so that each ends.
_GRAMMAR = {
    "int": """n; a; b; 0; 1; 2; -1; 5; self.pot; self.player; self.players; self.LIMIT; self.lead;
        Suit.HEARTS; chance.roll(3) | <int> + <int>; <int> - <int>; <int> * <int>; <int> // <int>;
        <int> % <int>; <int> ** <small>; <int> << <small>; <int> >> <small>; <int> & <int>;
        <int> ^ <bool>; ~(<int> + 0); -<int>; +<bool>; <bool> + <bool>; <int> if <bool> else <int>;
        <int> or <int>; <bool> and <int>; abs(<int>); int(<bool>); min(<int>, <int>, <bool>);
        max(<int>, <int>); len(<items>); sum(<items>); sum(<lazy>, <int>); min(<items>);
        max(<lazy>, default=<int>); min(<items>, key=abs); max(<items>, key=lambda k: k % 3 + a);
        max(<items>, key=self.helper); <items>[<index>]; <list>.index(<int>); <tuple>.count(<int>);
        xs.pop(); ys.pop(<index>); <pair>[<index>]; <grid>[<index>, <index>]; <grid>[<pair>];
        <grid>[<index>][<index>]; <grid>.flat[<index>]; <array>.sum(); <array>.max(); <array>.min();
        <array>.argmax(); <array>.argmin(); np.sum(<items>); np.max(<list>); np.min(<array>);
        np.argmax(<items>); np.argmin(<row>); np.count_nonzero(<array>); <array>.size;
        <grid>.shape[<index>]; <mask>.sum(); JUMPS[<int>]; JUMPS.get(<int>, <int>); PRICES[<word>];
        {0: <int>, 2: 7}[<index>]; CARDS[<index>].cost; scaled(<int>); scaled(<int>, plus=<int>);
        scaled(*<pair>); self.helper(<int>); self.halved(<int>); <maybe>; <maybe> or 3; <large>;
        (b := <int>); divmod(<int>, <int>)[<index>]; int(<int>).bit_count(); len(<set>); late;
        max(<set>); next(k for k in <items> if <bool>); next((k for k in <items> if k > 1), -1);
        chance.roll(<int>); chance.draw(self.hand[<index>]); (lambda k: k - b)(<int>)""",
    "small": "0; 1; 2; 3; n; a; 31; 62; 63; 64 | <int>",
    "large": "2**62; -(2**62); 9223372036854775807; -9223372036854775807 - 1; 3037000500 | <int>",
    "index": "0; 1; -1; 0; 1; -2; flag; n % 2; self.player | <int>; <bool>",
    "bool": """flag; True; False; self.switch; n > 1 | <int> < <int>; <int> == <int>;
        <int> != <int>; <int> <= <int> < <int>; <int> >= <bool>; not <int>; not <items>;
        bool(<maybe>); bool(<row>); <bool> and <bool>; <bool> or <bool>; <bool> & <bool>;
        <int> in <items>; <int> not in <set>; <int> in JUMPS; <int> in JUMPS.values();
        <int> in <lazy>; <int> in <grid>; <pair> in pairs; <pair> in STEPS; <list> == <list>;
        <list> < <list>; <tuple> != <tuple>; <tuple> >= <pair>; <pair> == <pair>; <word> == <word>;
        <word> in PRICES; bool(<word>); <maybe> is None; <maybe> == <maybe>; <maybe> != <int>;
        any(<lazy>); all(<items>); <mask>.any(); <mask>.all(); np.any(<array>); np.all(<items>);
        <mask>[<index>]; np.array_equal(<array>, <array>); all(self.helper(k) > 2 for k in <items>);
        <bool> is <bool>""",
    "maybe": "None; JUMPS.get(n); perhaps(a) | perhaps(<int>); <int> if <bool> else None",
    "word": "'coin'; 'gem'; 'sword' | WORDS[<index>]; CARDS[<index>].name",
    "pair": """(0, 1); (1, n); STEPS[0] | (<int>, <int>); (<index>, <index>); STEPS[<index>];
        pairs[<index>]; CARDS[<index>].gains; max(pairs); sorted(pairs)[0]; divmod(<int>, 3)""",
    "tuple": """LONG; (); (a, b, 1) | <pair>; tuple(<lazy>); <tuple> + <tuple>;
        <tuple> * (<int> % 3); <tuple>[<slice>]; SQUARE[<index>];
        <tuple> if <bool> else <tuple>""",
    "list": """xs; ys; SHORT; [] | [<int>, <int>, <int>]; [<int>] * (<int> % 4 - 1);
        <list> + <list>; [k * <int> for k in <items>]; [k for k in <items> if <bool> if k];
        list(<lazy>); [k + j for k in <list> for j in range(k % 3)]; <list>[<slice>]; <list>.copy();
        ROADS[<index>]; sorted(<items>); sorted(<lazy>, key=lambda k: k % 2, reverse=<bool>);
        sorted(<set>); <row>.tolist(); grown(xs, <int>); <list> if <bool> else <list>;
        EDGES[<pair>]; list(JUMPS)""",
    "set": "seen; SOME | {<int>, <int>}; set(<items>); {k % 2 for k in <items>}",
    "range": """range(3); range(n) | range(<int> % 9); range(<int> % 5, <int> % 7);
        range(<int> % 9, -3, <int> % 7 - 3); range(4)[<slice>]""",
    "items": "xs; LONG; self.row | <list>; <tuple>; <row>; <range>",
    "lazy": """JUMPS.keys(); xs | <items>; (k - 1 for k in <items>); reversed(<items>); <grid>.flat;
        (i * k for i, k in enumerate(<items>, <int>)); (j - k for j, k in zip(<items>, <items>));
        (j + k for j, k in zip(<items>, <items>, strict=True)); (k * v for k, v in JUMPS.items());
        (part.sum() for part in <grid>); (len(road) for road in ROADS if road)""",
    "slice": """:; 1:; :2; ::-1; ::2 | <index>:<index>; <int>:; :<int>; <int>:<int>:<int>;
        <int>::-1""",
    "row": """self.row; self.gold; self.costs; view; mine; TABLE[1] | <place>; <row>[<slice>];
        <row> + <row>; <row> - <int>; <int> * <row>; <row> // <int>; <row> % <row>; <row> & <int>;
        <list> + <row>; <row> * <mask>; -<row>; ~<row>; abs(<row>); <row>.copy(); <row>[<mask>];
        <grid>.sum(axis=0); <grid>.max(axis=1); np.argmin(<grid>, axis=-1); <grid>.flatten();
        <grid>[<grid> > <int>]; <row>.argsort(); np.argsort(<items>); np.sort(<row>);
        <row>.cumsum(); np.cumsum(<list>); np.array(<list>, int); np.array(<range>);
        np.zeros(<int> % 5, dtype=int); np.ones(3, np.int64); np.full(3, <int> + 0);
        np.zeros_like(<row>); np.arange(<int> % 5); np.where(<mask>, <row>, <int>);
        np.where(<mask>)[0]; np.nonzero(<row>)[0]; <row>.nonzero()[0]; np.flatnonzero(<array>);
        np.minimum(<row>, <int>); np.maximum(<row>, <row>); np.roll(<row>, <int>);
        <row> if <bool> else <row>""",
    "place": """self.row; self.gold; view; mine | self.hand[<index>]; self.grid[<index>];
        self.hand[:, <index>]; <place>[<slice>]; self.grid[<index>, <slice>];
        self.hand.T[<index>]""",
    "mask": """self.row > 0; np.ones(3, bool) | <row> > <int>; <row> == <row>; <list> <= <row>;
        ~<mask>; <mask> & <mask>; <mask> ^ <bool>; <mask>[<slice>]; <grid>.any(axis=0);
        np.array(<row>, bool)""",
    "grid": """self.grid; self.hand; TABLE | <grid>.T; <grid> + <row>; <grid> * <int>;
        np.array(SQUARE); <grid>[<slice>]; <grid>[<slice>, <slice>]; np.zeros((2, 3), int);
        <grid>.copy()""",
    "array": "self.row | <row>; <grid>; <mask>",
    "change": "+=; -=; *=; //=; %=; &=; ^= |",
}
_SIMPLE = """self.note(<int>); self.note(<int>); self.note(<bool>); a = <int>; b <change> <int>;
    flag = <bool>; late = <int>; a, b = <pair>; a, b = b, <int>; a = b = <int>;
    (a, b), b = <pair>, a; xs = list(<items>); ys = xs; xs += <list>; xs.append(<int>);
    ys.extend(<lazy>); xs.clear(); xs.insert(<int>, <int>); ys.remove(<int>); xs.reverse();
    ys.sort(); xs.sort(key=abs, reverse=True); xs[<index>] = <int>; ys[<index>] <change> <int>;
    xs[0], xs[-1] = xs[-1], xs[0]; a, b = <items>; pairs.append(<pair>); pairs.sort();
    seen.add(<int>); seen.discard(<int>); seen.remove(<int>); view = <place>; mine = <row>.copy();
    mine <change> <row>; self.pot = <int>; self.pot += <bool>; self.row = <row>; self.gold = <int>;
    self.row <change> <row>; self.gold += <list>; self.hand <change> self.hand[<index>];
    self.grid = SQUARE; self.grid[:] = <grid>; self.grid -= <row>; self.grid[<pair>] <change> <int>;
    self.grid.flat[<int>] = <int>; <place>[<index>] = <int>; <place>[<slice>] = <row>;
    <place>[<slice>] <change> <place>; <place>[<mask>] = <int>; <place>[<mask>] += <int>;
    <place>.fill(<int>); <place>.sort();
    self.hand[0], self.hand[<index>] = self.hand[<index>], self.hand[0];
    self.row, self.gold = self.gold, self.row; kit.rotate(self.hand, <int>); self.end_turn();
    chance.deal(self.hand[<index>], self.hand[0], <int> % 3); assert <bool> or n; pass"""
_COMPOUND = [
    "if <bool>:\n<block>",
    "if <int>:\n<block>\nelif <items>:\n<block>\nelse:\n<block>",
    "if <bool> and n == 3:\n    raise ValueError(f'no {n}')",
    "if <bool> and n == 2:\n    return",
    "for b in <lazy>:\n<block>\n    if <bool>:\n        continue\n<block>",
    "for a in <items>:\n<block>\n    if <bool>:\n        break\nelse:\n<block>",
    "for a, b in pairs[:2]:\n<block>",
    "for _ in range(<int>):\n    self.note(a)\n    if self.noted % 9 == 0:\n        break",
    "while <bool> and self.calls < 6:\n    self.calls += 1\n<block>",
    "while xs:\n    self.note(xs.pop())",
    "def inner(k):\n    return k + <int>\nself.note(inner(<int>))",
    "match <int>:\n    case 0 | 1 if <bool>:\n        a = 1\n"
    "    case -1:\n        a = 2\n    case _:\n        b = 3",
]  # fmt: skip


def _forms(text):
    return [" ".join(form.split()) for form in text.split(";") if form.strip()]


_FORMS = {kind: [*map(_forms, text.split("|"))] for kind, text in _GRAMMAR.items()}
_VALUES = [kind for kind in _GRAMMAR if kind not in ("slice", "change")]
EVERY_FORM = " ".join([*_GRAMMAR.values(), _SIMPLE, *_COMPOUND])


class Writer:
    def __init__(self, rng, strays):
        """`strays` is how often a value of any kind stands in for the right one."""
        self._rng, self._strays = rng, strays

    def game(self, statements):
        body = "\n".join(self._statement(2) for _ in range(statements))
        body = f"if n % 2:\n    late = n\n{body}"
        return GAME.replace("BODY", textwrap.indent(body, " " * 8))

    def _statement(self, depth):
        is_compound = depth and self._rng.random() < 0.2
        form = self._rng.choice(_COMPOUND if is_compound else _forms(_SIMPLE))
        parts = [self._filled(part, self._rng.randint(1, 3)) for part in form.split("<block>")]
        blocks = [textwrap.indent(self._statement(depth - 1), "    ") for _ in parts[1:]]
        return "".join(part + block for part, block in zip(parts, [*blocks, ""], strict=True))

    def _filled(self, form, depth):
        return re.sub(r"<(\w+)>", lambda found: self._expression(found[1], depth), form)

    def _expression(self, kind, depth):
        if kind in _VALUES and self._rng.random() < self._strays:
            kind = self._rng.choice(_VALUES)
        plain, nested = _FORMS[kind]
        is_plain = not (depth and nested) or self._rng.random() < 0.3
        text = self._filled(self._rng.choice(plain if is_plain else nested), depth - 1)
        return f"({text})" if kind in _VALUES else text
