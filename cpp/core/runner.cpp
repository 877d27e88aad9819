#include "core/runner.hpp"

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <map>
#include <mutex>
#include <thread>
#include <utility>

namespace boardsim {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kPollInterval = std::chrono::milliseconds(50);
// Blocks grow until they take this long, so that slow agents still show progress.
constexpr auto kBlockTime = std::chrono::milliseconds(10);
// Large enough that the SIMD lanes are seldom idle, and small enough to stay in the cache.
constexpr uint64_t kMaxBlockSize = 16384;

Totals empty_totals(const Batch& batch) {
    std::vector<Tally> tallies;
    tallies.reserve(batch.arms.size());
    for (const Arm& arm : batch.arms) {
        tallies.emplace_back(arm.game->players(), arm.game->parts_per_seat());
    }
    return {std::move(tallies), batch.contrasts};
}

// Hands out blocks of deals, and merges their totals in the order of the deals.
class Schedule {
  public:
    explicit Schedule(const Batch& batch) : batch_(batch), merged_(empty_totals(batch)) {}

    // Returns an offset into the batch and a size, which is 0 when nothing is left.
    std::pair<uint64_t, uint64_t> claim(uint64_t wanted) {
        const std::scoped_lock lock(mutex_);
        const uint64_t left = stop ? 0 : batch_.deals - claimed_;
        const uint64_t fair_share = (left + batch_.threads - 1) / batch_.threads;
        const uint64_t size = std::min(wanted, fair_share);
        return {std::exchange(claimed_, claimed_ + size), size};
    }

    void finish(uint64_t offset, Totals totals) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(offset, std::move(totals));
        while (const auto next = waiting_.extract(finished())) {
            merged_.merge(next.mapped());
        }
        if (finished() == batch_.deals) done_.notify_all();
    }

    void fail(std::exception_ptr error) {
        const std::scoped_lock lock(mutex_);
        if (!error_) error_ = std::move(error);
        stop = true;
        done_.notify_all();
    }

    void wait(const Poll& poll) {
        std::unique_lock lock(mutex_);
        const auto is_done = [this] { return stop || finished() == batch_.deals; };
        while (!done_.wait_for(lock, kPollInterval, is_done)) {
            const uint64_t deals = finished();
            lock.unlock();
            if (!poll(deals)) return;
            lock.lock();
        }
    }

    // Only once the workers have been joined.
    Totals result() {
        if (error_) std::rethrow_exception(error_);
        return std::move(merged_);
    }

    StopFlag stop = false;

  private:
    uint64_t finished() const { return merged_.deals(); }

    const Batch& batch_;
    std::mutex mutex_;
    std::condition_variable done_;
    uint64_t claimed_ = 0;
    Totals merged_;
    std::map<uint64_t, Totals> waiting_;
    std::exception_ptr error_;
};

// One thread's engine and buffers for one arm.
class ArmPlayer {
  public:
    explicit ArmPlayer(const Arm& arm)
        : arm_(arm),
          engine_(arm.game->make_engine(arm.lineup, arm.simd)),
          parts_per_game_(static_cast<size_t>(arm.game->players()) * arm.game->parts_per_seat()) {}

    Block play(const Batch& batch, uint64_t offset, size_t size, const StopFlag& stop) {
        Block block{batch.first_deal + offset, size, nullptr, nullptr};
        if (arm_.outcomes != nullptr) {
            block.outcomes = arm_.outcomes + offset;
            block.parts = arm_.parts + offset * parts_per_game_;
            block.measurements =
                arm_.measurements + offset * arm_.game->probe_width(arm_.lineup.probe);
            if (arm_.logs != nullptr) block.logs = arm_.logs + offset;
        } else {
            outcomes_.resize(size);
            parts_.resize(size * parts_per_game_);
            block.outcomes = outcomes_.data();
            block.parts = parts_.data();
        }
        engine_->play(batch.seed, block, stop);
        return block;
    }

  private:
    const Arm& arm_;
    std::unique_ptr<Engine> engine_;
    size_t parts_per_game_;
    std::vector<Outcome> outcomes_;
    std::vector<int32_t> parts_;
};

void work(const Batch& batch, Schedule& schedule) {
    std::vector<ArmPlayer> players(batch.arms.begin(), batch.arms.end());
    for (uint64_t wanted = 1;;) {
        const auto [offset, size] = schedule.claim(wanted);
        if (size == 0) return;
        const auto began = Clock::now();
        std::vector<Block> blocks;
        try {
            for (ArmPlayer& player : players)
                blocks.push_back(player.play(batch, offset, size, schedule.stop));
        } catch (AgentFailure& failure) {
            failure.arm = static_cast<int>(blocks.size());
            throw;
        }
        if (schedule.stop) return;
        Totals totals = empty_totals(batch);
        totals.add(blocks, batch.contrasts);
        schedule.finish(offset, std::move(totals));
        if (Clock::now() - began < kBlockTime) wanted = std::min(2 * wanted, kMaxBlockSize);
    }
}

}  // namespace

Totals run_batch(const Batch& batch, const Poll& poll) {
    require(!batch.arms.empty() && batch.threads >= 1, "a batch needs an arm and a thread");
    Schedule schedule(batch);
    const auto guarded = [&schedule](const auto& task) {
        try {
            task();
        } catch (...) {
            schedule.fail(std::current_exception());
        }
    };
    std::vector<std::thread> workers;
    guarded([&] {
        while (workers.size() < std::min<uint64_t>(batch.threads, batch.deals)) {
            workers.emplace_back([&] { guarded([&] { work(batch, schedule); }); });
        }
        schedule.wait(poll);
    });
    schedule.stop = true;
    for (std::thread& worker : workers) worker.join();
    return schedule.result();
}

}  // namespace boardsim
