#include "economy/side_exchanges.hpp"

namespace satchel::core {

Exchange exchangeOfUnpacking(EntitySpec blueprint) {
    Exchange exchange;
    blueprint.forEachStack([&](const auto& stack) {
        if constexpr (requires { stack.table; }) {
            if (stack.table) {
                return exchange.rolls.push_back({stack.table, stack.count});
            }
        }
        if (stack.entity.empty()) {
            exchange.gives.push_back(stack);
        } else {
            exchange.isOpenEnded = true;
        }
    });
    return exchange;
}

Exchange exchangeOfHookStep(const World& world, const Step& step) {
    const Step& inner = step.innermost();
    const bool statesOne =
        inner.verb != nullptr && !inner.misreading && inner.verb->traits.exchange != nullptr;
    return statesOne ? inner.verb->traits.exchange(world, inner) : Exchange();
}

}  // namespace satchel::core
