// Plays a job: a range of deals, each of them in every setup.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <vector>

#include "engine/rows.hpp"
#include "engine/setup.hpp"
#include "engine/sums.hpp"

namespace boardsim {

struct Job {
    std::vector<Setup> setups;
    std::vector<Contrast> contrasts;
    uint64_t seed = 0;
    uint64_t first_deal = 0;
    uint64_t deals = 0;
    int threads = 1;
    std::vector<Rows> rows{};  // one for each setup, or none; a probe needs them

    bool runs_python() const;
};

struct JobResult {
    // Of exactly the first so many deals, so that stopping early does not favor short games.
    Sums sums;
    int threads;               // that played
    std::exception_ptr error;  // what ended the job early, if something was thrown
};

// Is told the number of finished deals, on the caller's thread, several times a second. It throws
// to end the job.
using Progress = std::function<void(uint64_t)>;

// Foreign code is called on the caller's thread if it is Python, or if only one thread would play.
JobResult run_job(const Job& job, Stop& stop, const Progress& progress);

}  // namespace boardsim
