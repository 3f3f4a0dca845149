#pragma once

#include <map>

#include "evaluation/task_result.hpp"

namespace satchel::core {

/// The summary of many results. It keeps none of them, and their order does not matter.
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

    /// Each length in order, and then `impossible` and `unknown`.
    std::vector<std::pair<std::string, Tally>> rows() const;

    Tally all_;
    std::map<std::int64_t, Tally> byLength_;
    Tally impossible_;
    Tally unknown_;
    /// In billionths, since a sum of fractions would depend on the order.
    std::int64_t efficiencies_ = 0;
    std::int64_t rewards_ = 0;
    std::int64_t turns_ = 0;
    std::map<std::string, std::int64_t> failures_;
    std::int64_t agentErrors_ = 0;
    std::int64_t wrongGiveUps_ = 0;
};

}  // namespace satchel::core
