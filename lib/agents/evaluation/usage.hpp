#pragma once

#include <map>
#include <string>

#include "base/value.hpp"

namespace satchel::core {

/// Sums of what an agent says that it has used, such as tokens or money. The sums do not depend on the order
/// in which the amounts are added.
class AgentUsage {
public:
    /// Reads a map of names to numbers. The entries of an inner map get names such as `details.cached`, and
    /// nulls are left out. Throws DocumentError.
    static AgentUsage from(const Value& usage);

    void add(const AgentUsage& other);
    std::size_t countNames() const { return sums_.size(); }
    /// A map, sorted by name.
    Value toValue() const;

private:
    /// Both parts are whole numbers, so adding them rounds nothing.
    struct Sum {
        double units = 0;
        double billionths = 0;
    };

    void read(const std::string& name, const Value& amount);

    std::map<std::string, Sum> sums_;
};

}  // namespace satchel::core
