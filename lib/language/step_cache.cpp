#include "language/step_cache.hpp"

#include "language/parser.hpp"

namespace satchel::core {

const StepCache::Entry& StepCache::parse(const Language& language, std::string_view line) {
    constexpr std::size_t longestKept = 64;
    if (line.empty() || line.size() > longestKept) {
        other_.text = parseStep(language, line, other_.step);
        return other_;
    }
    std::unique_ptr<Entry>& entry = entries_[TextHash{}(line) % entries_.size()];
    if (!entry) {
        entry = std::make_unique<Entry>();
    }
    if (entry->line != line) {
        entry->line.clear();
        const std::string_view text = parseStep(language, line, entry->step);
        entry->line = line;
        entry->text = std::string_view(entry->line)
                          .substr(static_cast<std::size_t>(text.data() - line.data()), text.size());
    }
    return *entry;
}

}  // namespace satchel::core
