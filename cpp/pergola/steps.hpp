// Works through the agenda, with one function per step of docs/pergola-protocol.md.
//
// A Decider says how far to go. Asked for one of several options, or whether chance may strike, it
// answers or lets the game wait. So the same code plays a single action, or a whole game in one go.
#pragma once

#include <bit>
#include <utility>

#include "pergola/rules.hpp"
#include "pergola/state.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {

inline constexpr int kWait = -1;

// Offsets from the action `keep lantern`.
inline constexpr int kKeepLantern = 0;
inline constexpr int kFirstSwap = 4;
constexpr int use_of(int lantern) { return 1 + lantern - kDropLantern; }

// P21, P22. Which dragonfly a pad would give, or kDragonflies for none.
inline int dragonfly_due(const Rules& rules, const Supply& supply, const Garden& garden, int pad) {
    const int taken = supply.dragonflies_taken[pad];
    if (has_bit(garden.dragonfly_pads, pad)) return kDragonflies;
    if (taken < rules.large_dragonflies) return kLarge;
    return taken < rules.large_dragonflies + rules.medium_dragonflies ? kMedium : kDragonflies;
}

// P20, P21
inline uint64_t frog_options(const Rules& rules, const State& state, const Garden& garden) {
    const auto plants = garden.plant_counts();
    uint64_t pads = rules.pond.insect_pads;
    for (int pad = 0; pad < kConditions; ++pad) {
        pads |= plants[pad] >= rules.pad_threshold[pad] ? rules.pond.pad_of[pad] : 0;
    }
    if (rules.frogs_block) {
        for (const Garden& other : state.gardens)
            pads &= other.frog == kNone ? ~0ULL : ~bit(other.frog);
    }
    return garden.frog == kNone ? pads : pads & rules.pond.neighbors[garden.frog];
}

// P23
inline uint64_t drop_options(const Waterfall& waterfall, const Garden& garden) {
    const auto [one, other] = garden.drops;
    return (waterfall.leaving[one] | waterfall.leaving[other]) &
           ~(waterfall.blocked_by[one] | waterfall.blocked_by[other]);
}

template <class Decider>
class Steps {
  public:
    Steps(const Rules& rules, State& state, Decider& decider)
        : rules_(rules),
          state_(state),
          decider_(decider),
          garden_(&state.gardens[state.player]),
          agenda_(state.agenda) {}

    [[gnu::flatten]] void run() {
        for (Agenda before = agenda_;; before = agenda_) {
            agenda_.pop();
            if (!play(before.front())) {
                state_.agenda = before;
                return;
            }
        }
    }

  private:
    // Each step returns false if it must wait, and has then changed nothing.
    bool play(int step) {
        switch (step) {
            case kDone:
                return false;
            case kDrawTool:
                return draw_tool();
            case kTool:
                return take_tool();
            case kOrder:
                return order_items();
            case kGift:
                return gift();
            case kJarStep:
                return fill_jar();
            case kSwap:
                return swap();
            case kSettle:
                return settle();
            case kBirdStep:
                return bird();
            case kFrogStep:
                return frog();
            case kDropStep:
                return drop();
            case kRepeatFrog:
                return repeat(kFrogLantern, kFrog);
            case kRepeatDrop:
                return repeat(kDropLantern, kDrop);
            case kAnyInsect:
                return any_insect();
            case kBonusStep:
                return bonus();
            case kEndTurn:
                return end_turn();
            case kRefill:
                return refill();
            case kTurnUp ... kTakeLeaf - 1:
                return turn_up(step - kTurnUp);
            case kTakeLeaf ... kFlutterStep - 1:
                return take_leaf(step - kTakeLeaf);
            case kFlutterStep ... kDouble - 1:
                return flutter(step - kFlutterStep);
            case kDouble ... kGain - 1:
                return double_insect(step - kDouble);
            case gain(kBlueHollyhock)... gain(kRedHollyhock):
                garden_->grow_hollyhock(step - kGain);
                return true;
            case gain(kSingleMagnolia)... gain(kDoubleMagnolia):
                return gain_magnolia(step - kGain);
            case gain(kSmallClematis)... gain(kLargeClematis):
                garden_->grow_clematis(step - kGain);
                return true;
            case gain(kLavenderLeaf):
                return gain_lavender();
            case gain(kDropLantern)... gain(kSwapLantern):
                ++garden_->owned[step - kGain];
                return true;
            default:
                return gain_insect(step - gain(kFirstInsect));
        }
    }

    static constexpr int gain(int item) { return kGain + item; }

    // Returns the chosen bit, or kWait. A single option is no choice.
    int ask(int first, uint64_t bits) {
        if ((bits & (bits - 1)) == 0) return std::countr_zero(bits);
        return decider_.choose(state_, Options{first, bits});
    }

    // P5
    bool draw_tool() {
        Supply& supply = state_.supply;
        if (!decider_.may_draw()) return false;
        auto row = std::bit_cast<uint32_t>(supply.row);
        const uint32_t empty = row & 0x80808080;  // No tool's number has its top bit set.
        const uint32_t moving = empty ^ (empty - 1);
        row = (row & ~moving) | ((row << 8) & moving) | supply.tool_order[supply.next_tool++];
        supply.row = std::bit_cast<std::array<uint8_t, kSpaces>>(row);
        return true;
    }

    // P4
    bool take_tool() {
        const int space = ask(rules_.actions.take, 0b1111);
        if (space == kWait) return false;
        state_.taken = static_cast<uint8_t>(space);
        agenda_.push(kEndTurn);
        agenda_.push(kSwap);
        agenda_.push(kOrder);
        return true;
    }

    const Tool& taken_tool() const { return rules_.tools[state_.supply.row[state_.taken]]; }

    bool order_items() {
        const Tool& tool = taken_tool();
        const bool matters = (tool[0] != tool[1]) & (is_insect(tool[0]) | is_insect(tool[1]) |
                                                     (is_magnolia(tool[0]) & is_magnolia(tool[1])));
        const int first = ask(rules_.actions.first_item, 1 | bit_if(matters, 1));
        if (first == kWait) return false;
        agenda_.push(gain(tool[1 - first]));
        agenda_.push(gain(tool[first]));
        return true;
    }

    // P10
    bool gain_magnolia(int item) {
        const int level = ask(rules_.actions.magnolia - 1, garden_->buds.present);
        if (level == kWait) return false;
        garden_->grow_magnolia(item, level);
        return true;
    }

    // P14
    bool gain_lavender() {
        if (++garden_->owned[kLavenderLeaf] % rules_.leaves_per_gift == 0) agenda_.push(kGift);
        return true;
    }

    bool gift() {
        const int dragonfly = ask(rules_.actions.gift, 0b11);
        if (dragonfly == kWait) return false;
        garden_->perches[kBee].free.add(kFlower1, 1 - dragonfly);
        garden_->dragonflies[kSmall] += dragonfly;
        return true;
    }

    // P6
    bool gain_insect(int insect) {
        const uint64_t perches = garden_->perches[insect].free.present | bit(kFlying);
        const int perch = ask(rules_.actions.land[insect], perches);
        if (perch == kWait) return false;
        garden_->land(insect, perch);
        // Steps that would come next and do nothing are not even added.
        const bool jar_is_next = insect == kBee && rules_.jars_on_every_move && is_jar_due();
        if (jar_is_next || garden_->owned[kInsectLantern] > 0) agenda_.push(kDouble + insect);
        if (jar_is_next) agenda_.push(kJarStep);
        return true;
    }

    // P26, P27. Returns 0 to keep the lantern, or kWait.
    int offer(int lantern) {
        const uint64_t use = bit_if(garden_->owned[lantern] > 0, use_of(lantern));
        const int answer = ask(rules_.actions.keep, bit(kKeepLantern) | use);
        if (answer > 0) garden_->use_lantern(lantern);
        return answer;
    }

    bool double_insect(int insect) {
        const int answer = offer(kInsectLantern);
        if (answer > 0) agenda_.push(gain(kFirstInsect + insect));
        return answer != kWait;
    }

    bool repeat(int lantern, int action) {
        const int answer = offer(lantern);
        if (answer > 0) begin(action);
        return answer != kWait;
    }

    bool swap() {
        const int own = rules_.action_order[state_.taken];
        const Tool& tool = taken_tool();
        const int fresh = (tool[0] == kSwapLantern) + (tool[1] == kSwapLantern);
        const bool can_swap = garden_->owned[kSwapLantern] > (rules_.swap_on_own_tool ? 0 : fresh);
        const uint64_t swaps = can_swap ? (0b1111 & ~bit(own)) << kFirstSwap : 0;
        const int answer = ask(rules_.actions.keep, bit(kKeepLantern) | swaps);
        if (answer == kWait) return false;
        if (answer != kKeepLantern) garden_->use_lantern(kSwapLantern);
        begin(answer == kKeepLantern ? own : answer - kFirstSwap);
        return true;
    }

    // Adds an action's steps without a branch, which could not be predicted.
    void begin(int action) {
        const std::array<uint64_t, kSpaces> steps{
            static_cast<uint64_t>(kFlutterStep + rules_.flutter_moves), kBirdStep,
            kFrogStep | (kRepeatFrog << 8), kDropStep | (kRepeatDrop << 8)};
        agenda_.steps = (agenda_.steps << (action >= kFrog ? 16 : 8)) | steps[action];
    }

    // P28
    bool is_jar_due() const {
        return garden_->bees_on_clematis() >= rules_.jar_threshold[std::popcount(garden_->jars)];
    }

    bool fill_jar() {
        if (!is_jar_due()) return true;
        const int jar = ask(rules_.actions.jar, 0b1111 & ~garden_->jars);
        if (jar == kWait) return false;
        garden_->jars |= 1 << jar;
        agenda_.push(kJarStep);
        return true;
    }

    // P17
    bool flutter(int moves_left) {
        const Numbering& actions = rules_.actions;
        int action = actions.stop;
        if (moves_left > 0) {
            std::array<uint64_t, kInsects> lifts{
                garden_->movable(kButterfly), garden_->movable(kLadybug), garden_->movable(kBee)};
            if (const auto [insect, perch] = state_.moved; insect != kNone) {
                lifts[insect] &= ~bit_if(garden_->is_alone(insect, perch), perch);
            }
            if ((lifts[kButterfly] | lifts[kLadybug] | lifts[kBee]) != 0) {
                action = decider_.choose(state_,
                                         OptionGroups{{{actions.stop, 1 | (lifts[kButterfly] << 1)},
                                                       {actions.lift[kLadybug], lifts[kLadybug]},
                                                       {actions.lift[kBee], lifts[kBee]}}});
            }
        }
        if (action == kWait) return false;
        if (action == actions.stop) {
            state_.moved = {};
            return true;
        }
        const int insect = (action >= actions.lift[kLadybug]) + (action >= actions.lift[kBee]);
        state_.lifted = {static_cast<uint8_t>(insect),
                         static_cast<uint8_t>(action - actions.lift[insect])};
        agenda_.push(kFlutterStep + moves_left - 1);
        agenda_.push(kSettle);
        return true;
    }

    bool settle() {
        const auto [insect, from] = state_.lifted;
        const int to = ask(rules_.actions.land[insect], garden_->destinations(insect, from));
        if (to == kWait) return false;
        garden_->lift(insect, from);
        garden_->land(insect, to);
        state_.lifted = {};
        state_.moved = {insect, static_cast<uint8_t>(to)};
        if (insect == kBee && rules_.jars_on_every_move && is_jar_due()) agenda_.push(kJarStep);
        return true;
    }

    // P18
    bool bird() {
        const Supply& supply = state_.supply;
        uint64_t stacks = 0;
        for (int stack = 0; stack < kStacks; ++stack) {
            stacks |= bit_if((supply.tops[stack] != kNone) | supply.hides_leaf(stack), stack);
        }
        if (stacks == 0) {
            agenda_.push(kAnyInsect);
            return true;
        }
        const int stack = ask(rules_.actions.stack, stacks);
        if (stack == kWait) return false;
        if (rules_.leaves_face_up) return take_leaf(stack);
        agenda_.push(kTakeLeaf + stack);
        agenda_.push(kTurnUp + stack);
        return true;
    }

    bool turn_up(int stack) {
        Supply& supply = state_.supply;
        if (!supply.hides_leaf(stack)) return true;
        if (!decider_.may_draw()) return false;
        supply.tops[stack] = supply.leaf_order[supply.next_leaf[stack]++];
        return true;
    }

    bool take_leaf(int stack) {
        const int number = std::exchange(state_.supply.tops[stack], kNone);
        const Leaf& leaf = rules_.leaves[number];
        garden_->leaves |= bit(number);
        garden_->leaf_colors |= 1 << leaf.color;
        if (leaf.flutter) agenda_.push(kFlutterStep + rules_.leaf_flutter_moves);
        agenda_.push(gain(kFirstInsect + leaf.insect));
        if (rules_.leaves_face_up) agenda_.push(kTurnUp + stack);
        return true;
    }

    // P20 to P22
    bool frog() {
        const uint64_t pads = frog_options(rules_, state_, *garden_);
        if (pads == 0) return true;
        const int pad = ask(rules_.actions.frog, pads);
        if (pad == kWait) return false;
        garden_->frog = static_cast<uint8_t>(pad);
        const int kind = rules_.pond.kind[pad];
        if (kind < kInsects) {
            agenda_.push(gain(kFirstInsect + kind));
            return true;
        }
        const int condition = kind - kInsects;
        const int size = dragonfly_due(rules_, state_.supply, *garden_, condition);
        if (size != kDragonflies) {
            ++garden_->dragonflies[size];
            ++state_.supply.dragonflies_taken[condition];
            garden_->dragonfly_pads |= 1 << condition;
        }
        return true;
    }

    // P23 to P25
    bool drop() {
        const Waterfall& waterfall = rules_.waterfall;
        const uint64_t streams = drop_options(waterfall, *garden_);
        if (streams == 0) {
            agenda_.push(kAnyInsect);
            return true;
        }
        const int stream = ask(rules_.actions.drop, streams);
        if (stream == kWait) return false;
        const uint8_t target = waterfall.target[stream];
        garden_->drops[garden_->drops[0] == waterfall.source[stream] ? 0 : 1] = target;
        if (target == waterfall.bottom) {
            agenda_.push(kBonusStep);
            agenda_.push(kAnyInsect);
        } else {
            agenda_.push(gain(kFirstInsect + waterfall.insect[target]));
        }
        return true;
    }

    bool any_insect() {
        const int insect = ask(rules_.actions.choose, 0b111);
        if (insect == kWait) return false;
        agenda_.push(gain(kFirstInsect + insect));
        return true;
    }

    bool bonus() {
        const int chosen = ask(rules_.actions.bonus, 0b111 & ~garden_->bonuses);
        if (chosen == kWait) return false;
        garden_->bonuses |= 1 << chosen;
        return true;
    }

    bool end_turn() {
        if (rules_.jars_on_every_move) return refill();
        agenda_.push(kRefill);
        agenda_.push(kJarStep);
        return true;
    }

    // P1, P5
    bool refill() {
        state_.supply.row[std::exchange(state_.taken, kNone)] = kNone;
        const bool ends_round = state_.player + 1 == rules_.players;
        if (ends_round && state_.round == rules_.turns) return true;
        state_.round += static_cast<int>(ends_round);
        state_.player = ends_round ? 0 : state_.player + 1;
        garden_ = &state_.gardens[state_.player];
        agenda_.push(kTool);
        agenda_.push(kDrawTool);
        return true;
    }

    const Rules& rules_;
    State& state_;
    Decider& decider_;
    Garden* garden_;
    Agenda agenda_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
