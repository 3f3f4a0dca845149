#include "games/pack_files.hpp"

#include "games/pack_metadata.hpp"

namespace satchel::core {

namespace {

class PackLister {
public:
    /// The files under the `data` of a pack or of an overlay.
    PackFiles list(const std::filesystem::path& root, SourcePosition naming) {
        PackFiles files;
        try {
            if (!std::filesystem::is_directory(root / "data")) {
                return files;
            }
            for (const auto& space : std::filesystem::directory_iterator(root / "data")) {
                // Minecraft 1.21 changed the folders' names from plural to singular.
                for (const std::string plural : {"s", ""}) {
                    addAll(space.path(), "tags/item" + plural, files.tags, naming);
                    addAll(space.path(), "recipe" + plural, files.recipes, naming);
                }
            }
        } catch (const std::filesystem::filesystem_error& error) {
            failAt(naming, "cannot read {}: {}", inQuotes(error.path1().generic_string()),
                   error.code().message());
        }
        return files;
    }

private:
    void addAll(const std::filesystem::path& spaceFolder, const std::string& kind,
                std::map<std::string, PackFile>& files, SourcePosition naming) {
        const std::filesystem::path folder = spaceFolder / kind;
        if (!std::filesystem::is_directory(folder)) {
            return;
        }
        const std::string space = spaceFolder.filename().string();
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (++count_ > limits::packFiles) {
                failAt(naming, "the packs pass the limit of {} files", limits::packFiles);
            }
            if (entry.path().extension() == ".json" && entry.is_regular_file() &&
                !entry.path().filename().string().starts_with('.')) {
                std::filesystem::path inner = entry.path().lexically_relative(folder);
                PackFile file{entry.path(), space, kind + '/' + inner.generic_string()};
                files[withoutUsualNamespace(space + ':' + inner.replace_extension().generic_string())] =
                    std::move(file);
            }
        }
    }

    std::size_t count_ = 0;
};

/// An overlay's file replaces the pack's own file. Even tags are replaced, not merged.
void layOver(PackFiles& pack, PackFiles overlay) {
    for (auto& [id, file] : overlay.tags) {
        pack.tags[id] = std::move(file);
    }
    for (auto& [id, file] : overlay.recipes) {
        pack.recipes[id] = std::move(file);
    }
}

void addMods(const PackFiles& files, PackFacts& facts) {
    for (const auto& [id, file] : files.recipes) {
        facts.mods.insert(file.space);
    }
}

void applyFilter(const PackFilter& filter, std::span<PackFiles> earlierPacks) {
    const auto isHidden = [&](const auto& entry) {
        return filter.hides(entry.second.space, entry.second.name);
    };
    for (PackFiles& pack : earlierPacks) {
        std::erase_if(pack.tags, isHidden);
        std::erase_if(pack.recipes, isHidden);
    }
}

}  // namespace

std::vector<PackFiles> listPackFiles(Documents& documents, std::span<const PackFolder> folders,
                                     PackFacts& facts, SourceFaults& faults) {
    PackLister lister;
    std::vector<PackFiles> packs;
    std::vector<PackMetadata> metadata;
    std::vector<std::vector<PackFiles>> overlays;
    // The conditions of overlays ask which mods are loaded, so every pack is listed before any is judged.
    for (const auto& [path, naming] : folders) {
        addMods(packs.emplace_back(lister.list(path, naming)), facts);
        overlays.emplace_back();
        for (const PackOverlay& overlay : metadata.emplace_back(readPackMetadata(documents, path)).overlays) {
            overlays.back().push_back(lister.list(path / overlay.directory, naming));
            if (overlay.conditions.isEmpty()) {
                addMods(overlays.back().back(), facts);
            }
        }
    }
    for (std::size_t pack = 0; pack < packs.size(); ++pack) {
        for (std::size_t index = 0; index < overlays[pack].size(); ++index) {
            const Value& conditions = metadata[pack].overlays[index].conditions;
            PackFiles& files = overlays[pack][index];
            const PackVerdict verdict = judgeCondition(conditions, facts);
            if (verdict.truth == PackVerdict::Truth::yes) {
                layOver(packs[pack], std::move(files));
            } else if (verdict.truth == PackVerdict::Truth::unknown &&
                       !(files.tags.empty() && files.recipes.empty())) {
                faults.warnings.push_back(
                    {conditions.position(), "left out an overlay " + verdict.whyUnknown()});
            }
        }
        if (!metadata[pack].filter.isEmpty()) {
            applyFilter(metadata[pack].filter, std::span(packs).first(pack));
        }
    }
    return packs;
}

}  // namespace satchel::core
