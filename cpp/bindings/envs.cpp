// The vector environment, and its threads.
#include <chrono>
#include <future>
#include <optional>

#include "bindings/bindings.hpp"
#include "bindings/pinned.hpp"
#include "core/any_game.hpp"

namespace py = pybind11;

namespace boardsim {
namespace {

// Python lets one thread use it at a time.
class Env {
  public:
    // If the agents are slow, the caller's thread only waits, and looks for Ctrl-C.
    Env(std::shared_ptr<const AnyGame> game, const Lineup& lineup, unsigned learners, size_t size,
        int workers, bool is_slow)
        : game_(std::move(game)), size_(size), workers_(workers), is_slow_(is_slow) {
        require(game_ && workers >= 1, "an environment needs a game and a thread");
        env_ = game_->make_env(lineup, learners, size, workers);
    }

    // Returns the first game whose action is illegal, or -1 once all have been played.
    int64_t step(uint64_t seed, const std::optional<py::buffer>& actions,
                 const std::array<py::buffer, 7>& arrays) {
        const size_t players = game_->players();
        const Pinned<int16_t> observations(arrays[0], size_, game_->observation_size());
        const Pinned<bool> masks(arrays[1], size_, game_->num_actions());
        const Pinned<int32_t> movers(arrays[2], size_, 1);
        const Pinned<float> rewards(arrays[3], size_, players);
        const Pinned<bool> dones(arrays[4], size_, 1);
        const Pinned<int32_t> scores(arrays[5], size_, players);
        const Pinned<int64_t> indices(arrays[6], size_, 1);
        std::optional<Pinned<int64_t>> chosen;
        if (actions) chosen.emplace(*actions, size_, 1);
        require(is_ready_ || !actions, "the games are not set up; call reset()");

        const py::gil_scoped_release release;
        if (const int64_t slot = chosen ? env_->first_illegal(chosen->data()) : -1; slot >= 0) {
            return slot;
        }
        is_ready_ = false;
        share_out(seed, chosen ? chosen->data() : nullptr,
                  {observations.data(), masks.data(), movers.data(), rewards.data(), dones.data(),
                   scores.data(), indices.data()});
        is_ready_ = true;
        return -1;
    }

    std::unique_ptr<AnyState> state(size_t slot) const {
        require(is_ready_, "the games are not set up; call reset()");
        return env_->state(slot);
    }

  private:
    void share_out(uint64_t seed, const int64_t* actions, const Views& views) {
        StopFlag stop = false;
        const auto work = [&](int worker) {
            env_->step(seed, actions, size_ * worker / workers_, size_ * (worker + 1) / workers_,
                       worker, views, stop);
        };
        // A future waits for its thread when it is destroyed.
        std::vector<std::future<void>> parts;
        try {
            for (int worker = is_slow_ ? 0 : 1; worker < workers_; ++worker) {
                parts.push_back(std::async(std::launch::async, work, worker));
            }
            if (!is_slow_) work(0);
            for (std::future<void>& part : parts) {
                while (part.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) {
                    const py::gil_scoped_acquire acquire;
                    if (PyErr_CheckSignals() != 0) throw py::error_already_set();
                }
                part.get();
            }
        } catch (...) {
            stop = true;
            throw;
        }
    }

    std::shared_ptr<const AnyGame> game_;
    std::unique_ptr<AnyEnv> env_;
    size_t size_;
    int workers_;
    bool is_slow_;
    bool is_ready_ = false;
};

}  // namespace

void bind_envs(py::module_& module) {
    py::class_<Env>(module, "Env")
        .def(py::init<std::shared_ptr<const AnyGame>, const Lineup&, unsigned, size_t, int, bool>())
        .def("step", &Env::step)
        .def("state", &Env::state);
}

}  // namespace boardsim
