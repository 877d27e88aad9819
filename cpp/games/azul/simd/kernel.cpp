// Plays one game of Azul per lane, all in step, a round at a time. Between rounds, a lane whose
// game has ended sets it aside and takes the next deal of the block.
#include <algorithm>
#include <span>

#include "agents/greedy.hpp"
#include "core/deal_keys.hpp"
#include "games/azul/azul.hpp"
#include "games/azul/simd/deal.hpp"
#include "games/azul/simd/endings.hpp"
#include "games/azul/simd/greedy.hpp"
#include "games/azul/simd/skilled.hpp"
#include "games/azul/simd/tiling.hpp"
#include "games/azul/simd/turn.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul {
namespace simd {
namespace {

void clear_board(LaneBoard& board, Mask fresh, bool has_blanks) {
    FOR_FIVE(i) {
        board.lines[i] = select(fresh, pattern::empty(i + 1, all(kFullSet)), board.lines[i]);
        board.row_colors[i] = unless(fresh, board.row_colors[i]);
        board.row_spaces[i] = unless(fresh, board.row_spaces[i]);
        if (has_blanks) board.color_columns[i] = unless(fresh, board.color_columns[i]);
    }
    board.points.wall = unless(fresh, board.points.wall);
    board.points.clamped_loss = unless(fresh, board.points.clamped_loss);
}

template <int kPlayers>
class Kernel final : public Engine {
  public:
    Kernel(const Azul& game, const Arrangement& arrangement)
        : greedy_(game),
          wall_(lane_wall(game.rules())),
          charge_floor_(game.rules()),
          rules_(game.rules()) {
        for (const Seat seat : Each<Seat>(kPlayers)) {
            const AgentSpec& spec = arrangement.agents[seat];
            is_greedy_[seat] = spec.name == "greedy";
            if (spec.name == "random") continue;
            is_plain_ = false;
            noise_[seat] = read_number(spec.options, "noise", {0, 100});
            if (spec.name == "skilled") skilled_[seat] = std::make_unique<LaneSkilled>(game, spec);
        }
    }

    void play(uint64_t seed, const Block& block, const Stop& stop) override {
        next_game_ = 0;
        playing_ = all(1);
        start_games(seed, block, equal(Bytes{}, Bytes{}));
        while (!stop.is_requested() && any(has(playing_, all(1)))) {
            for (const Seat seat : Each<Seat>(kPlayers)) {
                count_destinations(boards_[seat]);
                if (is_greedy_[seat]) greedy_.appraise_wall(boards_[seat], seat);
            }
            deal(rules_, supply_, table_);
            const Bytes last_starter = starter_;
            is_plain_ ? take_turns<true>(block) : take_turns<false>(block);
            endings_.hand_in_rest(rules_, block);
            tile_walls();
            fill_lid();
            if (rules_.starter != Starter::kMarker) choose_starters(last_starter);
            const Mask over = end_games();
            if (block.measurements.features.items != nullptr) count_features(block, over);
            start_games(seed, block, over);
        }
        endings_.hand_in_rest(rules_, block);
    }

    uint64_t width() const override { return kLanes; }

  private:
    static constexpr int kUsualFactories = 2 * kPlayers + 1;

    // A lane that is left without a game gets no tiles, and so never moves.
    void start_games(uint64_t seed, const Block& block, Mask free) {
        for (const int lane : EachBit{lane_bits(free)}) {
            if (next_game_ == block.size) {
                playing_[lane] = 0;
                continue;
            }
            game_of_lane_.set(lane, static_cast<uint32_t>(next_game_));
            const size_t key = next_game_ % keys_.kDeals;
            if (key == 0) keys_.make(seed, block.first_deal + next_game_, kPlayers);
            ++next_game_;
            supply_.chance.set(lane, keys_.chance(key));
            for (const Seat seat : Each<Seat>(kPlayers)) {
                boards_[seat].stream.set(lane, keys_.seat(key, seat));
                boards_[seat].points.unclamped_loss.set(lane, 0);
            }
            actions_.set(lane, 0);
            rounds_.set(lane, 0);
        }
        for (LaneBoard& board : boards_) clear_board(board, free, rules_.has_blanks);
        FOR_FIVE(color) {
            const Bytes full =
                only(has(playing_, all(1)), all(rules_.tiles_per_color * (color + 1)));
            supply_.bag[color] = select(free, full, supply_.bag[color]);
            supply_.lid[color] = unless(free, supply_.lid[color]);
        }
        starter_ = unless(free, starter_);
    }

    // All lanes move the same seat at each step. A lane sits out the steps before its starter's,
    // which costs less than rotating its boards.
    template <bool kIsPlain>
    void take_turns(const Block& block) {
        const int factories = kIsPlain ? kUsualFactories : rules_.factories;
        const Bytes marker_spaces = all(rules_.marker_penalty ? 1 : 0);
        const Bytes starter = starter_;
        Bytes turns{};
        LaneMarker marker{equal(Bytes{}, Bytes{}), starter};
        const Bytes later_rounds = kIsPlain ? Bytes{} : count_later_rounds();
        Seat seat = kFirstSeat;
        Five up_to = count_moves(table_, boards_[seat]);
        // A random player looks only at its own board, so the last hand may be laid down later.
        // That gives the CPU work to do while it waits for the draw.
        Hand hand{all(kColors), Bytes{}, Bytes{}, Mask{}};
        LaneBoard* taker = &boards_.back();
        for (int step = 0; any(~is_zero(up_to[4])); ++step, seat = next_seat(seat, kPlayers)) {
            LaneBoard& board = boards_[seat];
            if (step < kPlayers - 1) {
                FOR_FIVE(color) up_to[color] = only(at_most(starter, all(step)), up_to[color]);
            }
            const Mask moving = ~is_zero(up_to[4]);
            const LaneMove move = kIsPlain || !(is_greedy_[seat] || skilled_[seat])
                                      ? choose_at_random(up_to, board.stream)
                                      : think(seat, moving, marker, later_rounds);
            if (kIsPlain) put(hand, *taker);
            hand = take(factories, table_, board, move);
            taker = &board;
            // The next turn waits for this, so it goes first.
            up_to = count_moves(table_, boards_[next_seat(seat, kPlayers)]);
            if (!kIsPlain) put(hand, board);
            if (step == 0) opening_ = {hand.count, hand.nth_destination};
            take_marker(hand.from_center & moving, seat, marker_spaces, board, marker);
            turns = increment_if(moving, turns);
            if (kIsPlain && endings_.waiting != 0) endings_.hand_in_next(rules_, block);
        }
        if (kIsPlain) put(hand, *taker);
        starter_ = marker.starter;
        actions_.add(turns);
    }

    LaneMove think(Seat seat, Mask moving, const LaneMarker& marker, Bytes later_rounds) {
        LaneBoard& board = boards_[seat];
        Mask slips = ~is_zero(Bytes{});
        if (noise_[seat] > 0) {
            slips = moving & is_less(board.stream.below(only(moving, all(100))), all(noise_[seat]));
        }
        if (is_greedy_[seat])
            return greedy_.choose(table_, board, seat, moving, marker.is_in_center, slips);
        return skilled_[seat]->choose({table_, boards_, marker, later_rounds}, seat, moving, slips);
    }

    // That max_rounds allows after this one, up to the most that a wall can need.
    Bytes count_later_rounds() const {
        Bytes later{};
        for (int left = 0; left < kLines; ++left)
            later = add_if(rounds_.equals(rules_.max_rounds - 1 - left), later, all(kLines - left));
        return kLines - later;
    }

    void tile_walls() {
        for (LaneBoard& board : boards_) {
            if (rules_.has_blanks) {
                actions_.add(tile_wall<true>(wall_, board));
            } else {
                tile_wall<false>(wall_, board);
            }
            charge_floor_(board);
        }
        rounds_.add(all(1));
    }

    // Once the walls are tiled, the lid has every tile that is nowhere else.
    void fill_lid() {
        Five unkept;
        FOR_FIVE(color) unkept[color] = all(rules_.tiles_per_color);
        for (const LaneBoard& board : boards_) {
            const Five kept = tiles_kept(board);
            FOR_FIVE(color) unkept[color] -= kept[color];
        }
        Bytes total{};
        FOR_FIVE(color) {
            total = add_if(has(playing_, all(1)), total, unkept[color]);
            supply_.lid[color] = total - supply_.bag[color];
        }
    }

    // A27
    void choose_starters(Bytes last_starter) {
        for (int lane = 0; lane < kLanes; ++lane) {
            starter_[lane] = rules_.next_starter(Seat{last_starter[lane]}, kNobody, [&](Seat seat) {
                const LanePoints& points = boards_[seat].points;
                return points.wall[lane] - floor_loss(rules_, points, lane);
            });
        }
    }

    // A17 to A20. Returns the lanes whose games have ended.
    Mask end_games() {
        Bytes most_rows{};
        for (const Seat seat : Each<Seat>(kPlayers)) {
            const LaneBoard& board = boards_[seat];
            const Completed completed = count_completed(board.row_spaces, board.row_colors);
            endings_.walls[seat] = {completed, board.points, board.row_spaces};
            most_rows = max(most_rows, completed.rows);
        }
        const Bytes undealt = supply_.bag[4] | supply_.lid[4];
        const Mask rows_complete = at_most(all(rules_.rows_to_end), most_rows);
        const Mask over = has(playing_, all(1)) &
                          (rows_complete | rounds_.equals(rules_.max_rounds) | is_zero(undealt));
        endings_.games = game_of_lane_;
        endings_.actions = actions_;
        endings_.rounds = rounds_;
        endings_.complete = lane_bits(rows_complete);
        endings_.waiting = lane_bits(over);
        return over;
    }

    void count_features(const Block& block, Mask over) const {
        const auto& rows = block.measurements.features;
        const size_t per_seat = rows.width / kPlayers;
        const auto features_of = [&](int lane, Seat seat) {
            return std::span(rows[game_of_lane_.get(lane)] + seat * per_seat, per_seat);
        };
        // An empty board takes any color in any line, so there a destination's place is its number.
        for (const int lane : EachBit{lane_bits(has(playing_, all(1)) & rounds_.equals(1))}) {
            Azul::count_opening(opening_[0][lane], opening_[1][lane],
                                features_of(lane, kFirstSeat));
        }
        for (const int lane : EachBit{lane_bits(over)}) {
            for (const Seat seat : Each<Seat>(kPlayers))
                Azul::count_wall(filled_spaces(boards_[seat].row_spaces, lane),
                                 features_of(lane, seat));
        }
    }

    LaneTable table_{};
    LaneSupply supply_{};
    std::array<LaneBoard, kPlayers> boards_{};
    std::array<Bytes, 2> opening_{};  // the tiles and the destination of this round's first move
    Bytes starter_{};
    Bytes playing_{};
    Endings<kPlayers> endings_{};
    Words game_of_lane_{};
    Words actions_{};
    Words rounds_{};
    DealKeys<kPlayers> keys_;
    LaneGreedy greedy_;
    const LaneWall wall_;
    const FloorCharge charge_floor_;
    std::array<std::unique_ptr<LaneSkilled>, kPlayers> skilled_;
    std::array<bool, kPlayers> is_greedy_{};
    std::array<int, kPlayers> noise_{};
    size_t next_game_ = 0;
    const Rules rules_;
    bool is_plain_ = rules_.factories == kUsualFactories;  // and every seat plays at random
};

}  // namespace
}  // namespace simd

std::string Azul::simd_obstacle(const Arrangement& arrangement) const {
    for (const AgentSpec& spec : arrangement.agents) {
        if (spec.name == "random") continue;
        if (spec.name != "greedy" && spec.name != "skilled")
            return "it plays only the random, greedy and skilled agents";
        const std::string only = "it plays " + spec.name + " only ";
        if (rules_.has_blanks) return only + "on the colored wall, or a printed one";
        if (!rules_.shapes.empty()) return only + "without shape_bonuses";
        if (has_style<Azul>(spec)) return "it has no avoid or prefer";
        if (spec.name == "greedy") continue;
        if (rules_.starter != Starter::kMarker) return only + "where the marker tells who starts";
        if (rules_.factories > simd::LanePolicy::kMostFactories)
            return only + "with fewer factories";
        if (!rules_.clamp_score) return only + "with clamp_score";
    }
    // A wall's points must fit in a byte.
    if (rules_.doubled_spaces != 0) return "it has no doubled_spaces";
    // The first turn of a round can have the most moves, and their count must fit in a byte.
    if (rules_.factories * std::min(rules_.tiles_per_factory, kColors) * kDestinations > 255) {
        return "it holds up to 10 factories of 4 tiles, or 8 larger ones";
    }
    return "";
}

std::unique_ptr<Engine> Azul::simd_engine(const Arrangement& arrangement) const {
    if (rules_.players == 2) return std::make_unique<simd::Kernel<2>>(*this, arrangement);
    if (rules_.players == 3) return std::make_unique<simd::Kernel<3>>(*this, arrangement);
    return std::make_unique<simd::Kernel<4>>(*this, arrangement);
}

}  // namespace boardsim::BOARDSIM_LEVEL::azul
