#include "golden/discovery.hpp"

#include <map>
#include <set>

#include "base/system.hpp"
#include "golden/parallel.hpp"
#include "scenario/script_run.hpp"

namespace satchel::core::cli {
namespace {

namespace fs = std::filesystem;

struct Listing {
    /// Maps each document to whether it was named directly, rather than found in a folder.
    std::map<std::string, bool> documents;
    std::set<std::string> goldens;
};

void listUnder(const fs::path& root, Listing& listing) {
    if (!fs::exists(root)) {
        throw UsageError(
            formatted("there is no {}; name the folders or files to test, or start with `satchel init`",
                      root.generic_string()));
    }
    if (!fs::is_directory(root)) {
        listing.documents[root.lexically_normal().generic_string()] = true;
        return;
    }
    for (auto entry = fs::recursive_directory_iterator(root); entry != fs::recursive_directory_iterator();
         ++entry) {
        const fs::path path = entry->path().lexically_normal();

        if (path.filename().string().starts_with('.')) {
            entry.disable_recursion_pending();
        } else if (path.extension() == ".golden" && !entry->is_directory()) {
            listing.goldens.insert(path.generic_string());
        } else if (isDocumentPath(path) && !entry->is_directory()) {
            listing.documents.try_emplace(path.generic_string(), false);
        }
    }
}

/// The glob may match the path, any tail of it, or either without the extension.
bool passesFilter(const fs::path& path, const std::string& glob) {
    const auto matches = [&](const std::string& name) {
        return matchesGlob(glob, name) || matchesGlob("*/" + glob, name);
    };
    return glob.empty() || matches(path.generic_string()) ||
           matches(fs::path(path).replace_extension().generic_string());
}

}  // namespace

fs::path goldenOf(const fs::path& scenario) {
    return fs::path(scenario).replace_extension(".golden");
}

Suite discoverSuite(SceneLoader& loader, const TestOptions& options, std::size_t jobs) {
    Listing listing;
    for (const std::string& root : options.paths.empty() ? Words{"golden"} : options.paths) {
        listUnder(root, listing);
    }
    std::vector<Scenario> files;
    files.reserve(listing.documents.size());
    for (const auto& [path, isNamed] : listing.documents) {
        files.push_back({path});
    }
    const auto read = [&](std::size_t index) {
        Scenario& file = files[index];
        try {
            file.document = loader.documents().read(file.path);
        } catch (const FileError& error) {
            file.fault = error.what();
        }
        if (file.fault.empty() && file.document.find("script") == nullptr) {
            // Catalogs and saves may lie among the scenarios. But a file was meant to be a scenario if it was
            // named directly, or has a key that looks like a misspelling of `script`.
            const Words keys = file.document.keys();
            const auto misspelt = std::find_if(keys.begin(), keys.end(), [](const std::string& key) {
                return !didYouMean(key, Words{"script"}).empty();
            });
            if (listing.documents.at(file.path.generic_string()) || misspelt != keys.end()) {
                file.fault = file.path.generic_string() + ": error: a scenario needs the key `script`";
            }
            file.document = {};
        }
    };
    forEachInParallel(files.size(), jobs, read, [](std::size_t /*index*/) {});
    std::erase_if(files, [](const Scenario& file) { return file.document.isNull() && file.fault.empty(); });

    std::map<fs::path, int> claims;
    for (const Scenario& file : files) {
        ++claims[goldenOf(file.path)];
    }
    Suite suite;
    std::size_t dealt = 0;
    for (Scenario& file : files) {
        if (claims[goldenOf(file.path)] > 1) {
            file.fault = formatted("{}: error: two scenarios would share {}; rename one",
                                   file.path.generic_string(), goldenOf(file.path).generic_string());
        }
        if (passesFilter(file.path, options.filter) &&
            dealt++ % options.shard.of == options.shard.number - 1) {
            suite.scenarios.push_back(std::move(file));
        }
    }
    suite.hasAnyScenario = dealt > 0;
    std::copy_if(listing.goldens.begin(), listing.goldens.end(), std::back_inserter(suite.orphans),
                 [&](const std::string& golden) {
                     return !claims.contains(golden) && options.shard.number == 1 &&
                            passesFilter(golden, options.filter);
                 });
    return suite;
}

}  // namespace satchel::core::cli
