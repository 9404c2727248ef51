"""Slap Jack, in which the clock makes the flips and the players only slap. The last player with cards wins."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.cards import DECK_OF_52, Picture
from engine.game import Absent, Delayed, Event, Feat, Outcome, Reason, Refused, Seat, Value, places_by
from engine.seating import deal_round, left_of, put, with_cards
from engine.shuffle import Shuffler
from engine.slap_jack.model import (
    SUDDEN_DEATH,
    Cover,
    EndGrace,
    Flip,
    Flipped,
    Move,
    Options,
    RanOut,
    Slap,
    SlappedFalsely,
    SlappedLate,
    Speed,
    Take,
    Took,
    View,
    WentOut,
)
from engine.slap_jack.referee import Verdict, judge

_FLIP_SECONDS = {Speed.RELAXED: 2.2, Speed.NORMAL: 1.5, Speed.FAST: 1.0}
_JACK_SECONDS = 3.0
_GRACE_SECONDS = 1.0
_PHOTO_FINISH_SECONDS = 1.0
_JACKS_UNTIL_ABSENT = 3
_QUICKEST_HUMAN_MS = 150


class State(Value, frozen=True):
    """Everything, secrets included. Fields that `View` also has are explained there."""

    speed: Speed
    shuffler: Shuffler
    piles: tuple[tuple[Picture, ...], ...]
    """Top card first."""
    next_up: Seat
    """Who flips next, if they still have cards by then."""
    paid_for: tuple[int, ...]
    unslapped: tuple[int, ...]
    centre: tuple[Picture, ...] = ()
    """Top card last."""
    flippers: tuple[Seat, ...] = ()
    """Who made each flip."""
    jacks: tuple[int, ...] = ()
    jacks_gone: int = 0
    out: tuple[tuple[Seat, ...], ...] = ()
    """In order of going out, grouping those who went together."""
    grace: int | None = None
    take: Take | None = None
    false_slap: SlappedFalsely | None = None

    @property
    def turn(self) -> int:
        return len(self.flippers)

    @property
    def over(self) -> bool:
        return sum(map(len, self.out)) == len(self.piles) - 1

    @property
    def jack_waiting(self) -> bool:
        return self.centre[-1:] == (Picture.SLAP_JACK,) and not self.over

    @property
    def playing(self) -> list[Seat]:
        out = sum(self.out, ())
        return [Seat(seat) for seat in range(len(self.piles)) if seat not in out]

    @property
    def last_chance(self) -> tuple[Seat, ...]:
        return tuple(seat for seat in self.playing if not self.piles[seat])


_Step = tuple[State, list[Event]]


def deal(options: Options, seats: int, seed: int, dealer: Seat) -> State:
    deck, shuffler = Shuffler.of(seed).shuffle(DECK_OF_52)
    zeros = (0,) * seats
    return State(options.speed, shuffler, deal_round(deck, seats, dealer), left_of(dealer, seats), zeros, zeros)


def pauses(state: State) -> list[Delayed[Move]]:
    if state.over:
        return []
    grace: list[Delayed[Move]] = [] if state.grace is None else [Delayed(EndGrace(state.grace), _GRACE_SECONDS)]
    if state.jack_waiting:
        return [*grace, Delayed(Cover(state.turn), _JACK_SECONDS)]
    off_beat = state.shuffler.chance(f"flip {state.turn}").uniform(0.75, 1.25)
    reading = _PHOTO_FINISH_SECONDS if state.turn and not state.centre else 0
    return [*grace, Delayed(Flip(state.turn), _FLIP_SECONDS[state.speed] * off_beat + reading)]


def apply(state: State, seat: Seat | None, action: Move) -> tuple[State, Sequence[Event]]:
    if state.over:
        raise Refused(Reason.GAME_OVER)
    if seat is None and not isinstance(action, Slap):
        after, events = _tick(state, action)
    elif seat is not None and isinstance(action, Slap):
        after, events = _slap(state, seat, action)
    else:
        raise Refused(Reason.IMPOSSIBLE)

    if _one_has_cards(after) and not after.jack_waiting:
        after = _knock_out(after, after.last_chance)
    events += [RanOut(player) for player in after.last_chance if state.piles[player]]
    events += [WentOut(player) for group in after.out[len(state.out) :] for player in group]
    return after, events


def _one_has_cards(state: State) -> bool:
    return sum(map(bool, state.piles)) == 1


def _knock_out(state: State, seats: tuple[Seat, ...]) -> State:
    return replace(state, out=(*state.out, seats)) if seats else state


def _tick(state: State, action: Flip | Cover | EndGrace) -> _Step:
    if isinstance(action, EndGrace) and action.turn == state.grace:
        return replace(state, grace=None), []
    if action == Flip(state.turn) and not state.jack_waiting:
        return _flip(state)
    if action == Cover(state.turn) and state.jack_waiting:
        state = _knock_out(state, state.last_chance)
        return (state, []) if state.over else _flip(replace(state, grace=state.turn))
    raise Refused(Reason.STALE)


def _flip(state: State) -> _Step:
    seat = with_cards(state.piles, state.next_up)[0]
    card = state.piles[seat][0]
    is_jack = card is Picture.SLAP_JACK
    absent = [player for player in state.playing if state.unslapped[player] >= _JACKS_UNTIL_ABSENT]
    return replace(
        state,
        piles=put(state.piles, seat, state.piles[seat][1:]),
        centre=(*state.centre, card),
        flippers=(*state.flippers, seat),
        next_up=left_of(seat, len(state.piles)),
        jacks=(*state.jacks, state.turn + 1) if is_jack else state.jacks,
        unslapped=tuple((0 if player in absent else count) + is_jack for player, count in enumerate(state.unslapped)),
    ), [*map(Absent, absent), Flipped(seat, card)]


def _slap(state: State, seat: Seat, slap: Slap) -> _Step:
    verdict = judge(view(state, seat), seat, slap)
    if not isinstance(verdict, Verdict):
        raise Refused(verdict)
    state = replace(state, unslapped=put(state.unslapped, seat, 0))
    if verdict is Verdict.FIRST:
        return _take(state, seat, slap)
    if verdict is Verdict.FALSE:
        return _punish(state, seat, slap.turn)
    if verdict is Verdict.BEATEN and (take := state.take):
        margin = max(0, slap.elapsed_ms - take.elapsed_ms)
        return replace(state, take=replace(take, misses=(*take.misses, (seat, margin)))), [SlappedLate(seat, margin)]
    return state, [SlappedLate(seat, None)]


def _take(state: State, seat: Seat, slap: Slap) -> _Step:
    jack_leaves = state.turn >= SUDDEN_DEATH
    won = state.centre[:-1] if jack_leaves else state.centre
    knocked_out = tuple(player for player in state.last_chance if player != seat)
    events: list[Event] = [Took(seat, len(won), jack_leaves)]
    if slap.elapsed_ms >= _QUICKEST_HUMAN_MS:  # anything quicker was a guess
        events.append(Feat(seat, "slap", slap.elapsed_ms))
    return replace(
        _knock_out(state, knocked_out),
        piles=put(state.piles, seat, state.piles[seat] + won),
        centre=(),
        next_up=seat,
        jacks_gone=state.jacks_gone + jack_leaves,
        grace=state.turn,
        take=Take(state.turn, seat, len(won), slap.elapsed_ms, knocked_out),
    ), events


def _punish(state: State, seat: Seat, flip: int) -> _Step:
    pile, piles = state.piles[seat], state.piles
    payee = _payee(state, seat, flip) if pile else None
    if payee is not None:
        piles = put(put(piles, seat, pile[1:]), payee, piles[payee] + pile[:1])
    event = SlappedFalsely(seat, flip, payee)
    state = replace(state, piles=piles, paid_for=put(state.paid_for, seat, flip), false_slap=event)
    return state if pile else _knock_out(state, (seat,)), [event]


def _payee(state: State, slapper: Seat, flip: int) -> Seat | None:
    flipper = state.flippers[flip - 1]
    if flipper != slapper and flipper in state.playing:
        return flipper
    return next((seat for seat in with_cards(state.piles, flipper) if seat != slapper), None)


def view(state: State, seat: Seat | None) -> View:
    return View(
        seat=seat,
        turn=state.turn,
        to_move=None,
        speed=state.speed,
        top=state.centre[-1] if state.centre else None,
        centre=len(state.centre),
        flipper=state.flippers[-1] if state.flippers else None,
        jack_waiting=state.jack_waiting,
        counts=tuple(map(len, state.piles)),
        last_chance=state.last_chance,
        out=sum(state.out, ()),
        winner=state.playing[0] if state.over else None,
        take=state.take,
        false_slap=state.false_slap,
        jacks=state.jacks,
        grace=state.grace,
        paid_for=state.paid_for,
        unslapped=state.unslapped,
    )


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    outlasted_by = {seat: rank for rank, group in enumerate(reversed(state.out), 1) for seat in group}
    return Outcome(places_by([outlasted_by.get(Seat(seat), 0) for seat in range(len(state.piles))]))
