// Teaches a built-in game's networks how many more units of each source of points a seat will get.
//
// The method is TD(lambda). Up to the next chance event, a game follows the line that the search
// expected, so the evaluation there is the search's result. Past that point, the outcome brings in
// more truth and more luck.
#pragma once

#include <optional>

#include "agents/network.hpp"
#include "learning/model.hpp"

namespace boardsim::BOARDSIM_LEVEL::training {

// A network of agents/network.hpp in floats. An example is one seat's view of a position. Its
// numbers are the units that the seat has of each head, and then the points that a unit pays.
template <class Shape>
class Predictor {
  public:
    static constexpr int kHeads = Shape::kHeads;
    using Units = std::array<float, kHeads>;

    Predictor(const Weights& start, Stream& stream)
        : stored_(Arrays<Shape>::grown_from(start)),
          model_{{stored_.change(Shape::kNames.inputs), {kInputBits, kMostInput}},
                 {Arrays<Shape>::second_by_unit(stored_), {kSecondBits}},
                 {stored_.change(Shape::kNames.outputs),
                  {kOutputBits + kUnitBits, INT16_MAX, Design::kConstant + 1}}} {
        model_.first.forgets = model_.second.forgets = model_.heads.forgets = kForgets;
        wake_blank_units(stream);
    }

    Units predict(const Examples& examples, const Example& view) {
        return view.head == kNoHead ? Units{} : outputs(pass_of(examples, view), view);
    }

    // For all seats of a position.
    void add_gradient(const Examples& examples, std::span<const Example> views,
                      const Units* targets) {
        std::array<std::optional<Pass>, kMaxPlayers> passes;
        std::array<Units, kMaxPlayers> errors;
        std::array<float, kMaxPlayers> in_all{};
        float shared = 0;
        for (size_t seat = 0; seat < views.size(); ++seat) {
            const Example& view = views[seat];
            const float* const worth = examples.numbers_of(view) + kHeads;
            errors[seat] = {};
            if (view.head != kNoHead) {
                const auto rows = rows_of(examples, view);
                errors[seat] = outputs(passes[seat].emplace(model_, rows, view.head), view);
            }
            for (int head = 0; head < kHeads; ++head) {
                errors[seat][head] = (errors[seat][head] - targets[seat][head]) * worth[head];
                in_all[seat] += errors[seat][head];
            }
            if (views.size() > 1) shared += in_all[seat] / static_cast<float>(views.size());
        }
        for (size_t seat = 0; seat < views.size(); ++seat) {
            std::optional<Pass>& pass = passes[seat];
            if (!pass) continue;
            const float* const worth = examples.numbers_of(views[seat]) + kHeads;
            const float of_sum = in_all[seat] - (1 - kSharedLoss) * shared;
            for (int head = 0; head < kHeads; ++head) {
                const float error = (of_sum + kHeadLoss * errors[seat][head]) * worth[head];
                pass->blame(views[seat].head * kHeads + head, error);
            }
            pass->finish();
            for (const int row : rows_of(examples, views[seat])) ++inputs_seen_[row];
            features_seen_[views[seat].head].add(1, pass->features().data());
        }
    }

    void step(float rate) {
        auto& first = model_.first;
        auto& second = model_.second;
        first.step(rate, kDecay, [&] { first.damp_across_rows(inputs_seen_); });
        second.step(rate, kDecay, [&] { second.damp_within_rows(features_seen_); });
        model_.heads.step(rate, kDecay);
        std::ranges::fill(inputs_seen_, 0.0F);
        features_seen_ = {};
    }

    Weights weights() const {
        Weights weights = stored_;
        model_.first.store(weights.change(Shape::kNames.inputs));
        model_.heads.store(weights.change(Shape::kNames.outputs));
        std::vector<int16_t> second(Arrays<Shape>::kSecondSize);
        model_.second.store(second);
        Arrays<Shape>::set_second(weights, second);
        return weights;
    }

  private:
    struct Design {
        static constexpr int kFirst = Shape::kHidden;
        static constexpr int kSecond = Shape::kSecond;
        static constexpr int kConstant = kFirst + kSecond;
        static constexpr int kFeatures = kConstant + 8;
        static constexpr bool kHasBias = false;
    };
    using Pass = Model<Design>::Pass;

    // Outputs are learned in units of 2, so that one rate suits all layers.
    static constexpr int kUnitBits = 1;
    // A game is won by the lead. An error that all seats share, as when the game lasts a round
    // longer than expected, counts only this much.
    static constexpr float kSharedLoss = 0.1F;
    // The error of each head counts this much, beside that of their sum.
    static constexpr float kHeadLoss = 0.15F;
    static constexpr float kDecay = 0.05F;
    static constexpr float kForgets = 0.002F;

    // A small network is asked only the first questions.
    static std::span<const uint16_t> rows_of(const Examples& examples, const Example& view) {
        const auto rows = examples.rows_of(view);
        const auto is_asked = [](int row) { return row < Shape::kFeatures; };
        return {rows.begin(), std::ranges::partition_point(rows, is_asked)};
    }

    Pass pass_of(const Examples& examples, const Example& view) {
        return Pass(model_, rows_of(examples, view), view.head);
    }

    static Units outputs(const Pass& pass, const Example& view) {
        Units units;
        for (int head = 0; head < kHeads; ++head) {
            units[head] = (1 << kUnitBits) * pass.output(view.head * kHeads + head);
        }
        return units;
    }

    // A unit without any weight would never learn. No head reads it yet, so no value changes.
    void wake_blank_units(Stream& stream) {
        const auto noise = [&](float most) {
            return most * (static_cast<float>(stream.below(2001)) - 1000) / 1000;
        };
        for (int unit = 0; unit < Shape::kHidden; ++unit) {
            const auto is_blank = [&](const auto& row) { return row[unit] == 0; };
            if (!std::ranges::all_of(model_.first.weights, is_blank)) continue;
            for (auto& row : model_.first.weights) row[unit] = 0.002F + noise(0.05F);
        }
        for (auto& row : model_.second.weights) {
            if (std::ranges::count(row, 0.0F) < Shape::kHidden) continue;
            for (float& weight : row) weight = noise(0.2F);
        }
    }

    Weights stored_;
    Model<Design> model_;
    // Sums over the batch.
    std::vector<float> inputs_seen_ = std::vector<float>(Shape::kFeatures);
    std::array<Row<Design::kFeatures>, Shape::kBuckets> features_seen_{};
};

// What each view should have been valued at: a blend of the later predictions and of what came.
// `trace` is the share of a target that is passed back over a choice.
template <size_t kHeads>
void turn_into_targets(const Examples& examples, float trace,
                       std::vector<std::array<float, kHeads>>& values) {
    constexpr float kPastChance = 0.5F;
    // For each seat, what the position after this one was predicted to bring.
    std::array<std::array<float, kHeads>, kMaxPlayers> predicted{};
    for (size_t i = values.size(); i-- > 0;) {
        const Example& view = examples.list[i];
        const auto later_prediction = std::exchange(predicted[view.moment.seat], values[i]);
        if (!view.moment.is_played_well) continue;
        const size_t next = i + view.moment.seats;
        const Example& later = examples.list[next];
        const float passed = later.moment.awaits_chance ? kPastChance : trace;
        for (size_t head = 0; head < kHeads; ++head) {
            const float gained = examples.numbers_of(later)[head] - examples.numbers_of(view)[head];
            const float guess = later_prediction[head];
            values[i][head] = gained + guess + passed * (values[next][head] - guess);
        }
    }
}

// The large network judges best, so both learn from its targets.
template <class Shape>
class Prediction final : public Trainer {
  public:
    Prediction(const Weights& start, uint64_t seed)
        : schedule_(seed), large_(start, schedule_.stream), small_(start, schedule_.stream) {}

    void learn(const Examples& examples, const Lesson& lesson, const Stop& stop) override {
        examples.require_rows_below(Shape::kFeatures);
        require(examples.numbers.size() == 2 * Shape::kHeads * examples.list.size(),
                "the examples are not positions of this game");
        const auto& views = examples.list;
        std::vector<typename Predictor<Shape>::Units> targets(views.size());
        std::vector<uint32_t> positions;
        for (uint32_t i = 0; i < views.size(); ++i) {
            if (i % kBatch == 0) stop.poll();
            targets[i] = large_.predict(examples, views[i]);
            if (views[i].moment.seat == 0 && views[i].moment.is_played_well) positions.push_back(i);
        }
        if (positions.empty()) return;
        turn_into_targets(examples, lesson.trace, targets);

        const auto add = [&](uint32_t first) {
            const auto seats = std::span(views).subspan(first, views[first].moment.seats);
            large_.add_gradient(examples, seats, &targets[first]);
            small_.add_gradient(examples, seats, &targets[first]);
        };
        const auto step = [&](float rate, int) {
            large_.step(rate);
            small_.step(rate);
            stop.poll();
        };
        schedule_.run(positions, kBatch, lesson.rate, add, step);
    }

    std::shared_ptr<Weights> weights() const override {
        auto weights = std::make_shared<Weights>(large_.weights());
        weights->add(small_.weights());
        return weights;
    }

  private:
    static constexpr int kBatch = 900;  // positions

    Schedule schedule_;
    Predictor<Shape> large_;
    Predictor<typename Shape::Smaller> small_;
};

}  // namespace boardsim::BOARDSIM_LEVEL::training
