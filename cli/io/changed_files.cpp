#include "io/changed_files.hpp"

#include <exception>

#include "io/output.hpp"

namespace satchel::core::cli {

ChangedFiles::~ChangedFiles() {
    if (std::uncaught_exceptions() == 0) {
        return;
    }
    std::sort(changes_.begin(), changes_.end());
    for (const std::string& change : changes_) {
        complain("satchel: " + change + " before the error below, and the change is kept");
    }
}

void ChangedFiles::note(std::string change) {
    const std::scoped_lock lock(mutex_);
    changes_.push_back(std::move(change));
}

}  // namespace satchel::core::cli
