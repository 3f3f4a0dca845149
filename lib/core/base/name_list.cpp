#include "base/name_list.hpp"

namespace satchel::core {
namespace {

std::string reversed(std::string text) {
    std::reverse(text.begin(), text.end());
    return text;
}

}  // namespace

void NameList::insert(std::string_view name) {
    byStart_.emplace(foldCase(name), name);
    byEnd_.emplace(reversed(foldCase(name)), name);
}

void NameList::erase(std::string_view name) {
    byStart_.erase({foldCase(name), std::string(name)});
    byEnd_.erase({reversed(foldCase(name)), std::string(name)});
}

void NameList::offerTo(Suggester& suggester, std::string_view misspelt) const {
    const auto offer = [&](const Sorted::value_type& entry) { suggester.offer(entry.second); };
    forEachNeighbour(byStart_, {foldCase(misspelt), ""}, offer);
    forEachNeighbour(byEnd_, {reversed(foldCase(misspelt)), ""}, offer);
}

}  // namespace satchel::core
