#pragma once
#include <condition_variable>
#include <cstddef>
#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace plasmob {
/// A fixed number of threads, the caller's among them: a pool of one starts none. It has fewer than
/// asked for where the system's limits leave no room for them.
class ThreadPool {
public:
    explicit ThreadPool(unsigned threads);
    ~ThreadPool();
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

    [[nodiscard]] unsigned size() const { return workers_.size() + 1; }
    /// The threads of all pools together, with the program's first.
    [[nodiscard]] static unsigned threads_in_program();

    /// Calls task(0) ... task(count - 1), in any order and at once on the caller and every idle thread, and
    /// returns when all have ended. A task may call for_each itself. After an exception no further task
    /// starts, and the first exception is rethrown.
    void for_each(std::size_t count, const std::function<void(std::size_t)>& task);

    /// Runs other threads' for_each tasks until `ready` holds, so that a waiting thread is not an idle core.
    /// Within a task it takes only those of later for_each calls, and leaves its siblings to other threads.
    /// `ready` is called under the pool's lock; whoever makes it true must then call wake().
    void help_until(const std::function<bool()>& ready);
    void wake();

private:
    struct Job;
    void run_one(Job& job, std::unique_lock<std::mutex>& lock);
    void help(std::size_t first_job, const std::function<bool()>& ready, std::unique_lock<std::mutex>& lock);

    std::mutex mutex_;
    std::condition_variable changed_;
    std::vector<Job*> open_jobs_;
    bool stopping_ = false;
    std::vector<std::jthread> workers_;
};
}  // namespace plasmob
