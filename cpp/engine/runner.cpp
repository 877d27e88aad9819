#include "engine/runner.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <map>
#include <mutex>
#include <new>
#include <optional>
#include <utility>

#include "engine/any_game.hpp"
#include "engine/workers.hpp"

namespace boardsim {
namespace {

using Clock = std::chrono::steady_clock;

// Blocks grow until they take this long, so that slow agents still show progress.
constexpr auto kBlockTime = std::chrono::milliseconds(10);
// Large enough that the SIMD lanes are seldom idle, and small enough to stay in the cache.
constexpr uint64_t kMaxBlockSize = 4096;

Sums empty_sums(const Job& job) {
    std::vector<Tally> tallies;
    tallies.reserve(job.setups.size());
    for (const Setup& setup : job.setups) {
        tallies.emplace_back(setup.game->players(), setup.game->parts_per_seat());
    }
    return {std::move(tallies), job.contrasts};
}

// Hands out blocks of deals, and merges their sums in the order of the deals.
class Schedule {
  public:
    explicit Schedule(const Job& job)
        : job_(job), sharers_(job.runs_python() ? 1 : job.threads), merged_(empty_sums(job)) {}

    // Returns an offset into the job and a size, which is 0 when nothing is left.
    std::pair<uint64_t, uint64_t> claim(uint64_t wanted, uint64_t smallest) {
        const std::scoped_lock lock(mutex_);
        const uint64_t left = job_.deals - claimed_;
        const uint64_t fair_share = left == 0 ? 0 : 1 + (left - 1) / sharers_;
        const uint64_t size = std::min({wanted, std::max(fair_share, smallest), left});
        return {std::exchange(claimed_, claimed_ + size), size};
    }

    void finish(uint64_t offset, Sums sums) {
        const std::scoped_lock lock(mutex_);
        waiting_.emplace(offset, std::move(sums));
        while (const auto next = waiting_.extract(merged_.deals())) merged_.merge(next.mapped());
    }

    uint64_t finished_deals() {
        const std::scoped_lock lock(mutex_);
        return merged_.deals();
    }

    // Only once nobody plays.
    Sums take_sums() { return std::move(merged_); }

  private:
    const Job& job_;
    int sharers_;
    std::mutex mutex_;
    uint64_t claimed_ = 0;
    Sums merged_;
    std::map<uint64_t, Sums> waiting_;
};

// One thread's engines and buffers.
class BlockPlayer {
  public:
    explicit BlockPlayer(const Job& job) : job_(job) {
        for (const Setup& setup : job.setups) tables_.push_back({setup.make_engine(), {}, {}});
    }

    void play_all(Schedule& schedule, const Stop& stop) {
        // Python may keep state, so the order in which it sees games must not depend on the clock.
        const bool is_batched = std::ranges::any_of(job_.setups, &Setup::batched_seats);
        uint64_t width = kMaxBlockSize;
        for (const Table& table : tables_) width = std::min(width, table.engine->width());
        const uint64_t smallest = is_batched ? kBatchDeals : width;
        const uint64_t largest = job_.runs_python() ? smallest : kMaxBlockSize;
        std::vector<Block> blocks(tables_.size());
        for (uint64_t wanted = smallest; !stop.is_requested();) {
            const auto [offset, size] = schedule.claim(wanted, width);
            if (size == 0) return;
            stop.poll();
            const auto began = Clock::now();
            for (size_t setup = 0; setup < tables_.size(); ++setup) {
                blocks[setup] = play(setup, offset, size, stop);
            }
            if (stop.is_requested()) return;
            Sums sums = empty_sums(job_);
            sums.add(blocks, job_.contrasts);
            schedule.finish(offset, std::move(sums));
            if (Clock::now() - began < kBlockTime) wanted = std::min(2 * wanted, largest);
        }
    }

  private:
    struct Table {
        std::unique_ptr<Engine> engine;
        std::vector<Outcome> outcomes;
        std::vector<int32_t> parts;
    };

    Block play(size_t setup, uint64_t offset, size_t size, const Stop& stop) {
        auto& [engine, outcomes, parts] = tables_[setup];
        outcomes.resize(size);
        Block block{job_.first_deal + offset, size, outcomes.data(), nullptr, {}};
        if (job_.rows.empty()) {
            const AnyGame& game = *job_.setups[setup].game;
            parts.resize(size * game.players() * game.parts_per_seat());
            block.parts = parts.data();
        } else {
            block.parts = job_.rows[setup].score_parts[offset];
            block.measurements = job_.rows[setup].measurements.from(offset);
        }
        try {
            engine->play(job_.seed, block, stop);
        } catch (AgentFailure& failure) {
            failure.setup = static_cast<int>(setup);
            throw;
        }
        block.payoffs = &job_.setups[setup].game->payoffs();
        block.courses = engine->courses();
        if (!job_.rows.empty()) job_.rows[setup].write_outcomes(offset, block);
        return block;
    }

    const Job& job_;
    std::vector<Table> tables_;
};

int workers_wanted(const Job& job) {
    const int threads = static_cast<int>(std::min<uint64_t>(job.threads, job.deals));
    const bool has_foreign_agent = std::ranges::any_of(job.setups, &Setup::has_foreign_agent);
    return job.runs_python() || (has_foreign_agent && threads == 1) ? 0 : threads;
}

}  // namespace

bool Job::runs_python() const { return std::ranges::any_of(setups, &Setup::runs_python); }

JobResult run_job(const Job& job, Stop& stop, const Progress& progress) {
    require(!job.setups.empty() && job.threads >= 1, "a job needs a setup and a thread");
    for (const Setup& setup : job.setups) {
        setup.check();
        require(setup.probe == Probe::kNothing || !job.rows.empty(), "a probe needs rows");
    }
    Schedule schedule(job);
    const Poll poll = [&] { progress(schedule.finished_deals()); };
    std::atomic<int> playing = 0;
    const auto work = [&] {
        std::optional<BlockPlayer> player;
        try {
            player.emplace(job);
        } catch (const std::bad_alloc&) {
            return;  // The other threads will play this one's share.
        }
        ++playing;
        player->play_all(schedule, stop);
    };
    std::exception_ptr error;
    try {
        Workers(workers_wanted(job), stop, work).wait(poll);
        if (playing == 0) {
            stop.set_poll(paced(poll));
            BlockPlayer(job).play_all(schedule, stop);
        }
    } catch (...) {
        error = std::current_exception();
    }
    stop.set_poll(nullptr);
    return {schedule.take_sums(), std::max(1, playing.load()), error};
}

}  // namespace boardsim
