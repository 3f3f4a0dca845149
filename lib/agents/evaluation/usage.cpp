#include "evaluation/usage.hpp"

#include <cmath>

#include "base/errors.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"

namespace satchel::core {
namespace {

constexpr double billionthsInAUnit = 1e9;

}  // namespace

AgentUsage AgentUsage::from(const Value& usage) {
    if (!usage.isNull() && !usage.isMap()) {
        failAt(usage.position(), "`usage` must be a map of names to numbers, not {}", describeValue(usage));
    }
    AgentUsage amounts;
    for (const Member& member : usage.members()) {
        amounts.read(member.key, member.value);
    }
    return amounts;
}

void AgentUsage::read(const std::string& name, const Value& amount) {
    for (const Member& member : amount.members()) {
        read(name + '.' + member.key, member.value);
    }
    if (amount.isNull() || amount.isMap()) {
        return;
    }
    if (!amount.isNumber() || !(std::abs(amount.number()) <= static_cast<double>(limits::exactWhole))) {
        failAt(amount.position(), "the usage {} must be a number of at most {}, not {}", cite(name),
               limits::exactWhole, describeValue(amount));
    }
    const double units = std::floor(amount.number());
    sums_[name].units += units;
    sums_[name].billionths += std::round((amount.number() - units) * billionthsInAUnit);
}

void AgentUsage::add(const AgentUsage& other) {
    for (const auto& [name, sum] : other.sums_) {
        sums_[name].units += sum.units;
        sums_[name].billionths += sum.billionths;
    }
}

Value AgentUsage::toValue() const {
    Value usage = Value::map();
    for (const auto& [name, sum] : sums_) {
        // Dividing last gives the number nearest to the decimal sum, as long as the dividend is exact.
        const double all = sum.units * billionthsInAUnit + sum.billionths;
        const bool isExact = std::abs(all) <= static_cast<double>(limits::exactWhole);
        usage.add(name, isExact ? all / billionthsInAUnit : sum.units + sum.billionths / billionthsInAUnit);
    }
    return usage;
}

}  // namespace satchel::core
