#pragma once

#include <functional>
#include <string>
#include <vector>
#include "base/value.hpp"

namespace satchel::core {

/// The `filter` of a `pack.mcmeta`, which hides files of earlier packs.
class PackFilter {
public:
    PackFilter() = default;
    /// Throws DocumentError.
    explicit PackFilter(const Value& section);

    bool isEmpty() const { return blocks_.empty(); }
    /// `path` starts below the namespace, as in `recipe/torch.json`. Throws DocumentError.
    bool hides(const std::string& space, const std::string& path) const;

private:
    using Pattern = std::function<bool(const std::string&)>;

    struct Block {
        Pattern space;
        Pattern path;
    };

    std::vector<Block> blocks_;
};

}  // namespace satchel::core
