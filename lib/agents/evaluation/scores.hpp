#pragma once

#include <map>

#include "evaluation/task_result.hpp"

namespace satchel::core {

/// A running summary of many results. The results are not stored, and their order does not matter.
class Scores {
public:
    /// With `repeats`, each task is played up to that many times, and the summary has `plays`, `passAny` and
    /// `passAll`.
    explicit Scores(std::optional<std::size_t> repeats = {}) : repeats_(repeats) {}

    void add(const TaskResult& result);

    std::int64_t plays() const { return all_.plays; }
    std::int64_t agentErrors() const { return agentErrors_; }
    Value toValue() const;
    std::string toTable() const;

private:
    struct Tally {
        std::int64_t tasks = 0;
        std::int64_t plays = 0;
        std::int64_t won = 0;
    };

    /// The numbers of tasks that were won at least once, and every time.
    struct Passes {
        std::int64_t any = 0;
        std::int64_t all = 0;
    };

    void countPlay(const TaskResult& result);
    Value countsOf(const Tally& tally) const;

    /// Returns a row for each optimal length in order, and then `impossible` and `unknown`. Empty rows are
    /// left out.
    std::vector<std::pair<std::string, Tally>> rows() const;

    std::optional<std::size_t> repeats_;
    /// The plays so far of each task that has more to come.
    std::map<std::string, Tally> unfinished_;
    Passes passes_;
    AgentUsage usage_;
    Tally all_;
    std::map<std::int64_t, Tally> byLength_;
    Tally impossible_;
    Tally unknown_;
    /// These two sums are in whole billionths, since a floating-point sum would depend on the order of the
    /// results.
    std::int64_t efficiencies_ = 0;
    std::int64_t rewards_ = 0;
    std::int64_t turns_ = 0;
    std::map<std::string, std::int64_t> failures_;
    std::int64_t agentErrors_ = 0;
    std::int64_t wrongGiveUps_ = 0;
};

}  // namespace satchel::core
