#include "games/pergola/rules.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>
#include <iterator>
#include <utility>

#include "core/bits.hpp"

namespace boardsim::BOARDSIM_LEVEL::pergola {
namespace {

constexpr Range kPoints{0, 100};

// The last entry holds for all higher counts.
Points::ByCount read_by_count(const Fields& fields, const std::string& name) {
    const auto listed = read_list(fields, name, {1, kMaxLevel}, kPoints);
    Points::ByCount points;
    points.fill(listed.back());
    points[0] = 0;
    std::ranges::copy(listed, points.begin() + 1);
    return points;
}

template <size_t kSize>
void read_rates(const Fields& fields, const std::string& name, std::array<Rate, kSize>& rates) {
    const auto points = read_list(fields, name + "_points", {kSize, kSize}, kPoints);
    const auto per = read_list(fields, name + "_per", {kSize, kSize}, {1, 100});
    const auto counts = read_list(fields, name + "_counts", {kSize, kSize}, {0, kThings - 1});
    for (size_t i = 0; i < kSize; ++i)
        rates[i] = {static_cast<Thing>(counts[i]), points[i], per[i]};
}

}  // namespace

Points::Points(const Fields& fields)
    : hollyhocks(read_by_count(fields, "hollyhock_points")),
      butterfly(read_by_count(fields, "butterfly_points")),
      magnolia(read_by_count(fields, "magnolia_points")),
      ladybug(read_by_count(fields, "ladybug_points")),
      clematis_pair(read_number(fields, "clematis_pair_points", kPoints)),
      lavender_leaf(read_number(fields, "lavender_leaf_points", kPoints)),
      leaf_color(read_number(fields, "leaf_color_points", kPoints)) {
    const auto full_plant = read_list(fields, "bee_points", {3, 3}, kPoints);
    bee_plant[kSmall1] = full_plant[0];
    bee_plant[kLarge2] = full_plant[1];
    bee_plant[kFlower3] = full_plant[2];
    read_array(fields, "dragonfly_points", kPoints, dragonfly);
    read_rates(fields, "jar", jar);
    read_rates(fields, "bonus", bonus);
}

Pond::Pond(const Fields& fields) {
    const auto kinds =
        read_list(fields, "pad_kinds", {1, kMaxPads}, {0, +kInsects + kConditions - 1});
    pads = static_cast<int>(kinds.size());
    const auto rows = read_list(fields, "pad_rows", {pads, pads}, {0, kMaxPads});
    const auto columns = read_list(fields, "pad_columns", {pads, pads}, {0, kMaxPads});
    for (int pad = 0; pad < pads; ++pad) {
        kind[pad] = static_cast<uint8_t>(kinds[pad]);
        (kinds[pad] < kInsects ? insect_pads : pad_of[kinds[pad] - kInsects]) |= 1U << pad;
        for (int other = 0; other < pads; ++other) {
            const int steps =
                std::abs(rows[pad] - rows[other]) + std::abs(columns[pad] - columns[other]);
            neighbors[pad] |= bit_if(steps == 1, other);
            insects_near[pad] |= bit_if(steps == 1 && kinds[other] < kInsects, kinds[other]);
        }
    }
    for (int condition = 0; condition < kConditions; ++condition) {
        uint32_t reached = pad_of[condition];
        for (int jump = 0; jump < pads; ++jump) {
            for (int pad = 0; pad < pads; ++pad)
                jumps_to[condition][pad] += int{!has_bit(reached, pad)};
            for (const int pad : EachBit{reached}) reached |= neighbors[pad];
        }
    }
}

Waterfall::Waterfall(const Fields& fields) {
    const auto stones = read_list(fields, "stone_insects", {0, kMaxPlaces - 2}, {0, kBee});
    std::ranges::transform(stones, insect.begin() + 1,
                           [](int kind) { return static_cast<Insect>(kind); });
    bottom = static_cast<int>(stones.size()) + 1;
    const auto sources = read_list(fields, "stream_sources", {1, kMaxStreams}, {0, bottom - 1});
    streams = static_cast<int>(sources.size());
    const auto targets = read_list(fields, "stream_targets", {streams, streams}, {1, bottom});
    for (int stream = 0; stream < streams; ++stream) {
        source[stream] = static_cast<uint8_t>(sources[stream]);
        target[stream] = static_cast<uint8_t>(targets[stream]);
        leaving[sources[stream]] |= bit(stream);
        blocked_by[targets[stream]] |= bit_if(targets[stream] != bottom, stream);
        insects_near[sources[stream]] |=
            targets[stream] == bottom ? 0b111 : 1 << insect[targets[stream]];
    }
    std::fill_n(steps_left.begin(), bottom, kMaxPlaces);
    for (int pass = 0; pass < bottom; ++pass) {
        for (int stream = 0; stream < streams; ++stream) {
            uint8_t& steps = steps_left[source[stream]];
            steps = std::min<uint8_t>(steps, steps_left[target[stream]] + 1);
        }
    }
}

Numbering::Numbering(int levels, int pads, int streams) : count(0) {
    const auto next = [this](int size) { return std::exchange(count, count + size); };
    take = next(kSpaces);
    first_item = next(2);
    magnolia = next(levels);
    gift = next(2);
    land = {next(levels + 1), next(levels + 1), next(kBeePerches)};
    stop = next(1);
    lift = {next(levels + 1), next(levels + 1), next(kBeePerches)};
    jar = next(kJars);
    keep = next(1 + 3 + kSpaces);
    stack = next(kStacks);
    choose = next(kInsects);
    bonus = next(kBonuses);
    frog = next(pads);
    drop = next(streams);
}

Rules::Rules(const Fields& fields)
    : players(read_number(fields, "players", {1, kMostSeats})),
      turns(read_number(fields, "turns", {1, kMaxTurns})),
      leaves_per_gift(read_number(fields, "lavender_leaves_per_gift", {1, kMaxLevel})),
      flutter_moves(read_number(fields, "flutter_moves", {0, 2})),
      leaf_flutter_moves(read_number(fields, "leaf_flutter_moves", {0, 2})),
      leaves_face_up(read_number(fields, "leaves_face_up", {0, 1}) != 0),
      frogs_block(read_number(fields, "frogs_block", {0, 1}) != 0),
      swap_on_own_tool(read_number(fields, "swap_on_own_tool", {0, 1}) != 0),
      jars_on_every_move(read_number(fields, "jars_on_every_move", {0, 1}) != 0),
      needs_both_clematis(read_number(fields, "needs_both_clematis", {0, 1}) != 0),
      limited_supply(read_number(fields, "limited_supply", {0, 1}) != 0),
      large_dragonflies(read_number(fields, "large_dragonflies", {0, kMostSeats})),
      medium_dragonflies(read_number(fields, "medium_dragonflies", {0, kMostSeats})),
      points(fields),
      pond(fields),
      waterfall(fields),
      actions(2 * turns, pond.pads, waterfall.streams) {
    read_array(fields, "action_order", {0, kSpaces - 1}, action_order);
    read_array(fields, "pad_thresholds", {0, kMaxLevel}, pad_threshold);
    read_array(fields, "insects_in_box", {0, 255}, insects_in_box);
    for (int count = leaves_per_gift; count <= kMaxLevel; count += leaves_per_gift)
        gift_at |= bit(count);
    jar_threshold.fill(INT_MAX);
    std::ranges::copy(read_list(fields, "jar_thresholds", {0, kJars}, {1, 2 * kMaxLevel}),
                      jar_threshold.begin());
    std::ranges::copy(read_list(fields, "seat_bonus", {0, players}, {-100, 100}),
                      seat_bonus.begin());

    const auto items = read_list(fields, "tool_items", {2, 2 * kMaxTools}, {0, kItems - 1});
    tool_count = static_cast<int>(items.size()) / 2;
    for (int i = 0; i < 2 * tool_count; ++i) {
        const Item item = tools[i / 2][i % 2] = static_cast<Item>(items[i]);
        tool_counts[i / 2].add(item);
    }
    const int needed = turns * players + kSpaces - 1;
    const auto in_play = read_list(fields, "deck", {needed, tool_count}, {0, tool_count - 1});
    deck.assign(in_play.begin(), in_play.end());
    std::ranges::copy(read_list(fields, "tool_types", {tool_count, tool_count}, {0, 3}),
                      tool_type.begin());

    const auto colors = read_list(fields, "leaf_colors", {0, kMaxLeaves}, {0, 7});
    leaf_count = static_cast<int>(colors.size());
    const auto insects = read_list(fields, "leaf_insects", {leaf_count, leaf_count}, {0, kBee});
    const auto flutters = read_list(fields, "leaf_flutters", {leaf_count, leaf_count}, {0, 1});
    for (int leaf = 0; leaf < leaf_count; ++leaf) {
        leaves[leaf] = {static_cast<uint8_t>(colors[leaf]), static_cast<Insect>(insects[leaf]),
                        flutters[leaf] != 0};
    }
}

}  // namespace boardsim::BOARDSIM_LEVEL::pergola
