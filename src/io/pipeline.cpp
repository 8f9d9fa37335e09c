#include "plasmob/io/pipeline.hpp"

#include <fmt/core.h>

#include <deque>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "plasmob/base/log.hpp"
#include "plasmob/base/progress.hpp"
#include "plasmob/base/text.hpp"
#include "plasmob/io/duplicate_ids.hpp"
#include "plasmob/io/paths.hpp"
#include "plasmob/io/sequence_reader.hpp"

namespace plasmob {
namespace {
/// Lets the other threads run on while one is held up by a slow batch.
constexpr std::size_t batches_per_thread = 4;
/// No batch is read while this many bases are in flight, so that huge records come one at a time.
constexpr std::size_t bases_in_flight = std::size_t{64} << 20;
/// A batch that grew past this gives its memory back.
constexpr std::size_t reusable_bases = std::size_t{4} << 20;

/// The size of some inputs together; 0 when one is a pipe.
std::uint64_t stored_bytes(std::span<const std::string> paths) {
    std::uint64_t total = 0;
    for (const auto& path : paths) {
        std::error_code error;
        total += std::filesystem::file_size(path, error);
        if (error || path == "-") return 0;
    }
    return total;
}

struct Work {
    RecordBatch batch;
    /// The stored bytes that were read for it.
    std::uint64_t bytes = 0;
    std::optional<Commit> commit;
};

/// The batches of all inputs, one after another, less the records of other shards.
class BatchSource {
public:
    /// Takes the inputs in `taken`, of which the first may be open already.
    BatchSource(const SequenceInputs& inputs, Interval taken, std::optional<LineReader> opened)
        : inputs_(inputs), input_(taken.begin), end_(taken.end), opened_(std::move(opened)) {}

    [[nodiscard]] std::span<const std::string> paths() const {
        return slice(std::span(inputs_.paths), {input_, end_});
    }

    bool read(Work& work) {
        work.bytes = 0;
        while (input_ < end_) {
            if (!reader_) open();
            const bool more = reader_->read(work.batch, inputs_.batch_bases);
            work.bytes += reader_->source().position() - position_;
            position_ = reader_->source().position();
            if (!more) {
                reader_.reset();
                ++input_;
                continue;
            }
            work.batch.input = input_;
            warn_of_duplicates(work.batch);
            keep_shard(work.batch.records);
            if (!work.batch.records.empty()) return true;
        }
        return false;
    }

private:
    void open() {
        log::detail(fmt::format("reading {}", input_name(inputs_.paths[input_])));
        LineReader lines =
            opened_ ? *std::exchange(opened_, std::nullopt) : LineReader(inputs_.paths[input_]);
        if (inputs_.on_open) inputs_.on_open(input_, lines);
        reader_.emplace(std::move(lines), inputs_.features);
        position_ = 0;
        if (input_ > 0 && inputs_.sample_of(input_) != inputs_.sample_of(input_ - 1)) ids_ = {};
    }

    void warn_of_duplicates(const RecordBatch& batch) {
        const auto id = warned_ ? std::nullopt : ids_.first_repeat(batch.records);
        if (!id) return;
        log::warning(
            fmt::format("{}: the id {} occurs more than once, as may others; every record keeps its row",
                        reader_->source().name(), excerpt(*id)));
        warned_ = true;
    }

    void keep_shard(std::vector<Record>& records) {
        if (inputs_.shard.count == 1) return;
        std::size_t kept = 0;
        for (const Record& record : records) {
            if (records_read_++ % inputs_.shard.count == inputs_.shard.first - 1) records[kept++] = record;
        }
        records.resize(kept);
    }

    const SequenceInputs& inputs_;
    std::size_t input_;
    std::size_t end_;
    std::optional<LineReader> opened_;
    std::optional<SequenceReader> reader_;
    std::uint64_t position_ = 0;
    std::size_t records_read_ = 0;
    DuplicateIds ids_;
    bool warned_ = false;
};

/// Every thread does the same: read a batch when no other is reading, compute it, and commit whatever is due.
/// So there is no reader or writer thread to add to those asked for, and a batch stays in one core's cache.
class Pipeline {
public:
    Pipeline(BatchSource& source, ThreadPool& pool, const std::function<Commit(const RecordBatch&)>& compute)
        : source_(source),
          pool_(pool),
          compute_(compute),
          total_bytes_(stored_bytes(source.paths())),
          progress_(total_bytes_ > 0 ? "input" : "records", total_bytes_) {}

    void run() {
        pool_.for_each(pool_.size(), [&](std::size_t) { work(); });
    }

private:
    void work() {
        try {
            while (take_turn_to_read()) {
                if (Work* work = read()) finish(*work, compute_(work->batch));
            }
        } catch (...) {
            change([&] { failed_ = true; });
            throw;
        }
    }

    template <class Action>
    void change(const Action& action) {
        {
            const std::lock_guard lock(mutex_);
            action();
        }
        pool_.wake();
    }

    /// False when the run is over. Until then a thread with nothing to read helps with others' long records.
    bool take_turn_to_read() {
        bool taken = false;
        pool_.help_until([&] {
            const std::lock_guard lock(mutex_);
            if (failed_ || (exhausted_ && in_flight_.empty())) return true;
            taken = !reading_ && !exhausted_ && in_flight_.size() < batches_per_thread * pool_.size() &&
                    bases_ < bases_in_flight;
            if (taken) reading_ = true;
            return taken;
        });
        return taken;
    }

    std::unique_ptr<Work> take_spare() {
        const std::lock_guard lock(mutex_);
        if (spare_.empty()) return std::make_unique<Work>();
        auto work = std::move(spare_.back());
        spare_.pop_back();
        return work;
    }

    Work* read() {
        auto owned = take_spare();
        Work* const work = source_.read(*owned) ? owned.get() : nullptr;
        change([&] {
            reading_ = false;
            exhausted_ = work == nullptr;
            if (exhausted_) return;
            bases_ += work->batch.base_storage.size();
            in_flight_.push_back(std::move(owned));
        });
        return work;
    }

    void finish(Work& work, Commit commit) {
        std::unique_lock lock(mutex_);
        work.commit = std::move(commit);
        if (committing_) return;
        committing_ = true;
        while (!failed_ && !in_flight_.empty() && in_flight_.front()->commit) {
            Work& due = *in_flight_.front();
            lock.unlock();
            run_commit(due);
            lock.lock();
        }
        committing_ = false;
    }

    void run_commit(Work& work) {
        if (*work.commit) (*work.commit)();
        work.commit.reset();
        progress_.advance(total_bytes_ > 0 ? work.bytes : work.batch.records.size());
        const std::size_t bases = work.batch.base_storage.size();
        if (bases > reusable_bases) work.batch = {};
        change([&] {
            bases_ -= bases;
            spare_.push_back(std::move(in_flight_.front()));
            in_flight_.pop_front();
        });
    }

    BatchSource& source_;
    ThreadPool& pool_;
    const std::function<Commit(const RecordBatch&)>& compute_;
    std::uint64_t total_bytes_;
    Progress progress_;

    /// Guards the rest. Never held while the pool's lock is taken.
    std::mutex mutex_;
    /// In input order.
    std::deque<std::unique_ptr<Work>> in_flight_;
    std::vector<std::unique_ptr<Work>> spare_;
    std::size_t bases_ = 0;
    bool reading_ = false;
    bool committing_ = false;
    bool exhausted_ = false;
    bool failed_ = false;
};
}  // namespace

std::string SequenceInputs::sample_of(std::size_t input) const {
    if (!sample.empty()) return sample;
    return names.empty() ? sample_name(paths.at(input)) : names.at(input);
}

std::vector<std::string> SequenceInputs::samples() const {
    std::vector<std::string> all(paths.size());
    for (std::size_t input = 0; input < all.size(); ++input) all[input] = sample_of(input);
    return all;
}

void for_each_batch(const SequenceInputs& inputs, ThreadPool& pool,
                    const std::function<Commit(const RecordBatch&)>& compute) {
    for (const auto& path : inputs.paths) check_readable(path);
    BatchSource source(inputs, {0, inputs.paths.size()}, std::nullopt);
    Pipeline(source, pool, compute).run();
}

void for_each_batch(const SequenceInputs& inputs, std::size_t input, LineReader lines, ThreadPool& pool,
                    const std::function<Commit(const RecordBatch&)>& compute) {
    BatchSource source(inputs, {input, input + 1}, std::move(lines));
    Pipeline(source, pool, compute).run();
}
}  // namespace plasmob
