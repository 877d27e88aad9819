// The policy's favorite moves in every lane. The twin of ../policy.cpp.
//
// All lanes work out together which rows of the tables apply. Each lane then adds up its own rows.
// A *pile* is a color in a source, and a *landing* a color in a destination. Both are numbered five
// to a source or a destination.
#pragma once

#include "games/azul/policy_tables.hpp"
#include "games/azul/simd/lane_outlook.hpp"
#include "games/azul/simd/tile_worths.hpp"

namespace boardsim::BOARDSIM_LEVEL::azul::simd {

// One of each lane's favorites. Its source is `rules.factories` for the center.
struct LaneFavorite {
    Bytes color;  // or kColors, where the lane has fewer
    Bytes source;
    Bytes line;
    std::array<int, kLanes> rating;
};
using LaneFavorites = std::array<LaneFavorite, policy::kFavorites>;

class LanePolicy {
  public:
    // A lane's piles must fit in a word.
    static constexpr int kMostFactories = 64 / kColors - 1;

    LanePolicy(const Azul& game, const AgentSpec& spec)
        : policy_(game, spec),
          prices_(policy_.prices()),
          rules_(prices_.rules),
          rows_(policy_.rows()),
          tile_worths_(rules_, prices_.heuristic),
          is_crowd_(int{rules_.players > 2}) {
        for (int worth = 0; worth < 256; ++worth)
            amounts_[worth] = policy::amount_of(prices_, worth);
    }

    // Best first. A lane that `slips` keeps those that seem hopeless too.
    void list_favorites(const LanePosition& now, Seat seat, const LaneOutlook& own,
                        const LaneOutlook& rival, Mask moving, Mask slips,
                        LaneFavorites& favorites) {
        const LaneOffer offer(rules_, now.table);
        note_stage(now, now.boards[seat], own, offer);
        index_piles(now.table, own, rival, offer.piles);
        index_landings(now.boards[seat], own, rival, offer);
        for (LaneFavorite& favorite : favorites) favorite.color = all(kColors);
        // In two passes, as the second reads in vectors what the first writes in single numbers.
        for (const int lane : EachBit{lane_bits(moving)}) find_sources(lane);
        const uint64_t slipping = lane_bits(slips);
        for (const int lane : EachBit{lane_bits(moving)})
            find_favorites(lane, has_bit(slipping, lane), favorites);
    }

  private:
    using BySize = Policy::BySize;
    using SizeLanes = policy::SizeLanes;
    static constexpr int kPiles = kColors * (kMostFactories + 1);
    static constexpr int kLandings = kColors * kLines;
    // The key of a size that no source offers. No rating makes up for half of it.
    static constexpr int kNoSource = -(1 << 30);

    static Bytes lane_for(Bytes tiles) { return excess(min(tiles, all(Policy::kSizes)), all(1)); }

    void note_stage(const LanePosition& now, const LaneBoard& board, const LaneOutlook& own,
                    const LaneOffer& offer) {
        Bytes rounds = now.later_rounds + 1;
        for (const LaneBoard& each : now.boards)
            rounds = min(rounds, rounds_to(each.row_spaces, rules_.rows_to_end));
        stage_ = excess(rounds, all(1));
        turns_ = Bytes{};
        for (int turn = 1; turn < policy::kTurns; ++turn)
            turns_ = increment_if(is_less(all(turn * (rules_.players + 1)), offer.piles), turns_);
        floor_used_ = own.floor_used;
        is_floor_free_ = only(equal(board.points.wall, board.points.clamped_loss), all(1));
        has_marker_ = only(now.marker.is_in_center, all(1));
    }

    [[gnu::noinline]] void index_piles(const LaneTable& table, const LaneOutlook& own,
                                       const LaneOutlook& rival, Bytes piles) {
        for (int source = 0; source <= rules_.factories; ++source) {
            const bool is_center = source == rules_.factories;
            const Five tiles = is_center ? table.center : table.factories[source].tiles();
            const Five staying = is_center ? Five{} : table.center;
            // First as if all colors went to the center, and then without the one that is taken.
            Five merges;
            Bytes left = piles - 1;
            Bytes colors{};
            FOR_FIVE(color) {
                merges[color] = min(min(tiles[color], staying[color]), all(1));
                left -= merges[color];
                colors |= unless(is_zero(tiles[color]), all(1 << color));
                size_[kColors * source + color] = lane_for(tiles[color]);
            }
            colors_in_[source] = colors;
            const auto index = [&](const Five& room, Bytes* out) {
                Five after;
                Bytes unwanted{};
                FOR_FIVE(color)
                unwanted += after[color] = excess(staying[color] + tiles[color], room[color]);
                FOR_FIVE(color) {
                    const Bytes rest =
                        unwanted - after[color] + excess(staying[color], room[color]);
                    const Bytes count = left + merges[color];
                    out[color] = shifted(min(count, 6 + (count & 1)), 3) + min(rest, all(5));
                }
            };
            index(rival.most_room, &left_to_rival_[kColors * source]);
            index(own.most_room, &left_to_self_[kColors * source]);
        }
    }

    [[gnu::noinline]] void index_landings(const LaneBoard& board, const LaneOutlook& own,
                                          const LaneOutlook& rival, const LaneOffer& offer) {
        using policy::kRooms;
        Bytes on_table{};
        Bytes started{};
        Five offered;
        FOR_FIVE(i) {
            on_table |= unless(is_zero(offer.tiles[i]), all(1 << i));
            started += min(own.started[i], all(1));
            offered[i] = lane_for(offer.tiles[i]);
            denial_[i] = times(8, rival.started_room[i]) + offered[i];
            rivals_room_[i] = times(8, times(kRooms, turns_) + rival.most_room[i]) + offered[i];
        }
        tile_worths_.appraise(own.row_spaces, own.row_colors, worth_);
        const Bytes is_early = only(is_less(all(2), stage_), all(kColors + 1));
        for (int line = 0; line < kDestinations; ++line) {
            const Bytes room = room_[line] = line == kFloor ? Bytes{} : own.room[line];
            colors_for_[line] = line == kFloor ? on_table : on_table & board.lines[line];
            filling_[line] = times(kRooms, times(kDestinations, stage_) + all(line)) + room;
            crowding_[line] = times(kRooms, times(4, turns_) + min(started, all(3))) + room;
            for (int color = 0; line != kFloor && color < kColors; ++color) {
                const int landing = kColors * line + color;
                const Bytes is_second =
                    only(is_less(all(line), room), min(own.started_room[color], all(1)));
                const Bytes space = is_early + all(rules_.printed_column[line][color]);
                finishing_[landing] = times(kRooms, times(8, turns_) + offered[color]) + room;
                wall_space_[landing] = times(kRooms, space + space + is_second) + room;
            }
        }
    }

    // The sets of colors, five bits each.
    static uint64_t joined(const Bytes* sets, int count, int lane) {
        uint64_t all_sets = 0;
        while (count-- > 0) all_sets = all_sets << kColors | sets[count][lane];
        return all_sets;
    }

    // For each color and size, the key of the best source.
    void find_sources(int lane) {
        using namespace policy;
        const auto entry = [&](int row, int place) {
            int32_t weight = 0;
            std::memcpy(&weight, reinterpret_cast<const char*>(&rows_[row]) + place * sizeof weight,
                        sizeof weight);
            return weight;
        };
        const int cost = int{rules_.marker_penalty} * prices_.floor[floor_used_[lane]][0].lanes[0];
        const int for_marker =
            kWholeAmount * entry(kMarkerTaken.at(is_crowd_, stage_[lane]), turns_[lane]) +
            cost * entry(kMarkerCost.at(0), is_floor_free_[lane]);
        std::array<int, kMostFactories + 1> of_source{};
        of_source[rules_.factories] = has_marker_[lane] * for_marker;
        const int to_rival = kLeftToRival.at(is_crowd_, 0);
        const int to_self = kLeftToSelf.at(is_crowd_, 0);

        auto& keys = sources_[lane];
        for (auto& by_size : keys) by_size.fill(kNoSource);
        for (const unsigned pile :
             EachBit<unsigned>{joined(colors_in_.data(), rules_.factories + 1, lane)}) {
            const int source = static_cast<int>(pile / kColors);
            const int left = entry(to_rival, left_to_rival_[pile][lane]) +
                             entry(to_self, left_to_self_[pile][lane]);
            int& best = keys[pile % kColors][size_[pile][lane]];
            best =
                std::max(best, ((kWholeAmount * left + of_source[source]) << kSourceBits) + source);
        }
    }

    void find_favorites(int lane, bool slips, LaneFavorites& favorites) const {
        using namespace policy;
        const auto row = [&](int first, const Bytes& index) -> const SizeLanes& {
            return rows_[first + index[lane]].lanes;
        };

        // Step 1. Rate each destination, whatever the color.
        std::array<BySize, kDestinations> of_line;
        const SizeLanes floor_cost = row(kFloorCost.first, is_floor_free_);
        const auto& floor_amounts = prices_.floor[floor_used_[lane]];
        for (int line = 0; line < kDestinations; ++line) {
            of_line[line].lanes = kWholeAmount * (row(kFilling.first, filling_[line]) +
                                                  row(kCrowding.first, crowding_[line])) +
                                  floor_cost * floor_amounts[room_[line][lane]].lanes;
        }

        // Step 2. Rate each color, and enter it with the floor and with each line that accepts it.
        Podium podium;
        const auto enter = [&](int landing, const BySize& rating) {
            podium.enter({((rating.lanes >> kAmountBits) << kMoveBits) + kTags[landing].lanes});
        };
        std::array<BySize, kColors> of_color;
        for (int color = 0; color < kColors; ++color) {
            const auto sources = std::bit_cast<BySize>(sources_[lane][color]);
            of_color[color].lanes =
                (sources.lanes >> kSourceBits) +
                kWholeAmount * (row(kDenial.at(is_crowd_, 0, 0), denial_[color]) +
                                row(kRivalsRoom.first, rivals_room_[color]));
            enter(kLandings + color, {of_color[color].lanes + of_line[kFloor].lanes});
        }
        const int tile_worth = kTileWorth.at(std::min<int>(stage_[lane], 2), 0);
        for (const unsigned landing : EachBit<unsigned>{joined(colors_for_.data(), kLines, lane)}) {
            const unsigned line = landing / kColors;
            const unsigned color = landing % kColors;
            const SizeLanes of_tile =
                kWholeAmount * (row(kFinishing.first, finishing_[landing]) +
                                row(kWallSpace.first, wall_space_[landing])) +
                row(tile_worth, room_[line]) * amounts_[worth_[color][line][lane]];
            enter(static_cast<int>(landing),
                  {of_color[color].lanes + of_line[line].lanes + of_tile});
        }

        // Step 3. Turn the best keys into moves.
        int least = kNoSource / 2;
        for (LaneFavorite& favorite : favorites) {
            const int key = podium.take_best();
            const auto tag = static_cast<uint8_t>(key);
            const int color = tag / Policy::kSizes / kDestinations % kColors;
            favorite.color[lane] = static_cast<uint8_t>(key >= least ? color : kColors);
            favorite.source[lane] =
                sources_[lane][color][tag % Policy::kSizes] & ((1 << kSourceBits) - 1);
            favorite.line[lane] = tag / Policy::kSizes % kDestinations;
            favorite.rating[lane] = key >> kMoveBits;
            if (!slips) least = std::max(least, key - kHopelessKey);
        }
    }

    // By landing, the tag of each size.
    static constexpr auto kTags = []<int... kLanding>(std::integer_sequence<int, kLanding...>) {
        return std::array{
            BySize{policy::kEachSize.lanes +
                   Policy::kSizes * (kLanding % kColors * kDestinations + kLanding / kColors)}...};
    }(std::make_integer_sequence<int, kColors * kDestinations>{});

    const Policy policy_;
    const Policy::Prices& prices_;
    const Rules& rules_;
    const BySize* rows_;
    const TileWorths tile_worths_;
    int is_crowd_;
    std::array<int, 256> amounts_{};  // by a tile's worth

    // The position of the moment. Those that have a table's name are places in that table.
    Bytes stage_{}, turns_{}, floor_used_{}, is_floor_free_{}, has_marker_{};
    std::array<Bytes, kMostFactories + 1> colors_in_{};
    std::array<Bytes, kPiles> size_{}, left_to_rival_{}, left_to_self_{};
    Five denial_{}, rivals_room_{};
    std::array<Bytes, kDestinations> colors_for_{}, room_{}, filling_{}, crowding_{};
    std::array<Bytes, kLandings> finishing_{}, wall_space_{};
    TileWorths::ByColorAndRow worth_{};
    alignas(
        BySize) std::array<std::array<std::array<int, Policy::kSizes>, kColors>, kLanes> sources_{};
};

}  // namespace boardsim::BOARDSIM_LEVEL::azul::simd
