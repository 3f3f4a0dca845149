#include "economy/economy.hpp"

#include <algorithm>

namespace satchel::core {

Economy::Economy(const World& world, const MoveTable& moves)
    : catalog_(world.sharedCatalog()), retired_(world.globals().retired) {
    for (const MoveKind* kind : moves.kinds) {
        isComplete_ = isComplete_ && kind->purpose != Purpose::unknown;
        if (kind->listExchanges != nullptr) {
            const std::size_t first = exchanges_.size();
            kind->listExchanges(world, exchanges_);
            for (Exchange& exchange : std::span(exchanges_).subspan(first)) {
                exchange.kind = kind;
            }
        }
    }
    const auto rank = [&](const Exchange& exchange) {
        return std::pair(exchange.recipe, exchange.item ? std::string_view(world[exchange.item].id) : "");
    };
    std::ranges::stable_sort(exchanges_, {}, rank);
    for (std::size_t index = 0; index < exchanges_.size(); ++index) {
        index_.add(exchanges_[index].takes, index);
    }
}

}  // namespace satchel::core
