#include "plasmob/base/thread_pool.hpp"

#include <fmt/core.h>

#include <atomic>
#include <exception>
#include <utility>

#include "plasmob/base/address_space.hpp"
#include "plasmob/base/log.hpp"

namespace plasmob {
namespace {
/// Counts the jobs of all pools, so that a job is newer than any job whose task started it.
std::atomic<std::size_t> jobs_started = 0;
/// The number of the job whose task this thread is in; 0 for none.
thread_local std::size_t current_job = 0;
std::atomic<unsigned> workers_in_program = 0;
}  // namespace

struct ThreadPool::Job {
    const std::function<void(std::size_t)>& task;
    std::size_t count;
    std::size_t number;
    std::size_t next = 0;
    std::size_t running = 0;
    std::exception_ptr failure = nullptr;
};

ThreadPool::ThreadPool(unsigned threads) {
    // Results do not depend on the number of threads, so fewer will do.
    const unsigned fitting = threads_that_fit(threads);
    if (fitting < threads)
        log::info(fmt::format("`ulimit -v` leaves room for {} of the {} threads", fitting, threads));
    try {
        for (unsigned i = 1; i < fitting; ++i) {
            workers_.emplace_back([this] { help_until([this] { return stopping_; }); });
        }
    } catch (const std::exception&) {
        log::detail(fmt::format("the system allows only {} threads", workers_.size() + 1));
    }
    workers_in_program += workers_.size();
}

unsigned ThreadPool::threads_in_program() {
    return workers_in_program + 1;
}

ThreadPool::~ThreadPool() {
    workers_in_program -= workers_.size();
    const std::lock_guard lock(mutex_);
    stopping_ = true;
    changed_.notify_all();
}

void ThreadPool::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count <= 1 || workers_.empty()) {
        for (std::size_t index = 0; index < count; ++index) task(index);
        return;
    }
    std::unique_lock lock(mutex_);
    Job job{task, count, ++jobs_started};
    open_jobs_.push_back(&job);
    changed_.notify_all();
    while (job.next < job.count) run_one(job, lock);
    // Only newer jobs: a task of an older one might wait for something that this thread has to finish.
    help(job.number + 1, [&] { return job.running == 0; }, lock);
    if (job.failure) std::rethrow_exception(job.failure);
}

void ThreadPool::help_until(const std::function<bool()>& ready) {
    std::unique_lock lock(mutex_);
    help(current_job + 1, ready, lock);
}

void ThreadPool::wake() {
    const std::lock_guard lock(mutex_);
    changed_.notify_all();
}

void ThreadPool::help(std::size_t first_job, const std::function<bool()>& ready,
                      std::unique_lock<std::mutex>& lock) {
    while (!ready()) {
        if (!open_jobs_.empty() && open_jobs_.back()->number >= first_job) {
            run_one(*open_jobs_.back(), lock);
        } else {
            changed_.wait(lock);
        }
    }
}

void ThreadPool::run_one(Job& job, std::unique_lock<std::mutex>& lock) {
    const std::size_t index = job.next++;
    if (job.next == job.count) std::erase(open_jobs_, &job);
    ++job.running;
    lock.unlock();
    std::exception_ptr failure;
    const std::size_t outer_job = std::exchange(current_job, job.number);
    try {
        job.task(index);
    } catch (...) {
        failure = std::current_exception();
    }
    current_job = outer_job;
    lock.lock();
    if (failure && !job.failure) {
        job.failure = failure;
        job.next = job.count;
        std::erase(open_jobs_, &job);
    }
    if (--job.running == 0 && job.next == job.count) changed_.notify_all();
}
}  // namespace plasmob
