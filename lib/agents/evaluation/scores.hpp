#pragma once

#include <map>

#include "evaluation/task_result.hpp"

namespace satchel::core {

/// A running summary of many results. The results are not stored, and their order does not matter.
class Scores {
public:
    void add(const TaskResult& result);

    std::int64_t tasks() const { return all_.tasks; }
    std::int64_t agentErrors() const { return agentErrors_; }
    Value toValue() const;
    std::string toTable() const;

private:
    struct Tally {
        std::int64_t tasks = 0;
        std::int64_t won = 0;
    };

    /// Returns a row for each optimal length in order, and then `impossible` and `unknown`. Empty rows are
    /// left out.
    std::vector<std::pair<std::string, Tally>> rows() const;

    Tally all_;
    std::map<std::int64_t, Tally> byLength_;
    Tally impossible_;
    Tally unknown_;
    /// The sum is in whole billionths, since a floating-point sum would depend on the order of the results.
    std::int64_t efficiencies_ = 0;
    std::int64_t rewards_ = 0;
    std::int64_t turns_ = 0;
    std::map<std::string, std::int64_t> failures_;
    std::int64_t agentErrors_ = 0;
    std::int64_t wrongGiveUps_ = 0;
};

}  // namespace satchel::core
