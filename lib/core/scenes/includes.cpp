#include "scenes/includes.hpp"

#include <set>

#include "scenes/scene_shape.hpp"

namespace satchel::core {
namespace {

Value itemsById(const Value& list) {
    Value::Map items;
    std::unordered_map<std::string_view, std::uint32_t> lineById;
    for (const Value& item : list.elements()) {
        const Value& id = item["id"];
        if (!id.isScalar()) {
            failAt(item.position(), "items: each item of a list needs an `id`");
        }
        if (const auto [first, isNew] = lineById.emplace(id.text(), id.position().line); !isNew) {
            failAt(id.position(), "items: duplicate id {}, first given on line {}", cite(id.text()),
                   first->second);
        }
        items.push_back({id.text(), item, id.position().line, id.position().column});
    }
    return Value(std::move(items)).at(list.position());
}

/// Makes the checks that need only this one file, and converts a list of `items` to a map.
Value normalised(Value scene) {
    if (!scene.isMap() && !scene.isNull()) {
        failAt(scene.position(), "a scene must be a map with keys such as `items` and `entities`, not {}",
               describeValue(scene));
    }
    requireKnownVersion(scene);
    if (scene["items"].isList()) {
        scene.set("items", itemsById(scene["items"]));
    }
    return scene;
}

Value withoutOwnKeys(Value scene) {
    return scene.erase("script").erase("include").erase("snapshot");
}

}  // namespace

/// Finds the files of one scene in depth-first postorder: each file comes after the files that it includes.
class IncludeWalk {
public:
    /// The walk adds the sources of the included files to `sources`.
    IncludeWalk(Includes& includes, std::vector<const SourceDefinitions*>& sources)
        : includes_(includes), sources_(sources) {}

    Value merge(const Value& scene, const std::filesystem::path& path) {
        visit(scene, path, identityOf(path), 0);
        Value::List layers;
        for (const std::size_t file : order_) {
            layers.push_back(file == 0 ? scene : withoutOwnKeys(files_[file].scene));
        }
        const Value merged = overlayAll(layers, sceneShape());
        for (const std::string_view key : catalogKeys) {
            rejectRivalDefinitions(key);
        }
        rejectRivalDefinitions(entitiesKey);
        return merged;
    }

private:
    struct File {
        Value scene;
        std::vector<std::size_t> includes;
    };

    static std::filesystem::path identityOf(const std::filesystem::path& path) {
        std::error_code problem;
        const std::filesystem::path canonical = std::filesystem::canonical(path, problem);
        return problem ? path : canonical;
    }

    std::size_t visit(const Value& scene, const std::filesystem::path& path,
                      const std::filesystem::path& identity, int depth) {
        const std::size_t self = files_.size();
        files_.push_back({scene, {}});
        seen_.emplace(identity, self);
        const Value& named = scene["include"];
        for (const Value& name : named.isScalar() ? Value::List{named} : named.elements()) {
            if (!name.isScalar() || name.text().find('\0') != std::string::npos) {
                failAt(name.position(), "include: must be a file's name, not {}", describeValue(name));
            }
            const std::size_t included = include(name, tidied(path.parent_path() / name.text()), depth + 1);
            files_[self].includes.push_back(included);
        }
        order_.push_back(self);
        return self;
    }

    std::size_t include(const Value& name, const std::filesystem::path& path, int depth) {
        const std::filesystem::path identity = identityOf(path);
        if (const auto found = seen_.find(identity); found != seen_.end()) {
            return found->second;
        }
        if (depth > limits::nesting) {
            failAt(name.position(), "include: passes the limit of {} levels", limits::nesting);
        }
        std::error_code problem;
        if (!std::filesystem::is_regular_file(identity, problem)) {
            failAt(name.position(), "include: there is no file {}{}", inQuotes(path.generic_string()),
                   name.text().find('\\') == std::string::npos ? "" : "; separate folders with /");
        }
        const Includes::ExpandedFile file = includes_.readOnce(path, identity);
        if (file.sources != nullptr) {
            sources_.push_back(file.sources);
        }
        return visit(file.keys, path, identity, depth);
    }

    void addReached(std::size_t file, std::set<std::size_t>& reached) const {
        for (const std::size_t included : files_[file].includes) {
            if (reached.insert(included).second) {
                addReached(included, reached);
            }
        }
    }

    void rejectRivalDefinitions(std::string_view key) const {
        const auto defines = [&](std::size_t file) {
            return file != 0 && !files_[file].scene[key].isEmpty();
        };
        if (std::count_if(order_.begin(), order_.end(), defines) < 2) {
            return;
        }
        std::unordered_map<std::string_view, std::pair<std::size_t, SourcePosition>> lastDefinition;
        for (const std::size_t file : order_) {
            std::set<std::size_t> reached;
            for (const Member& member : files_[file].scene[key].members()) {
                const auto [earlier, isNew] =
                    lastDefinition.try_emplace(member.key, file, member.keyPosition());
                if (!isNew && reached.empty()) {
                    addReached(file, reached);
                }
                if (!isNew && !reached.contains(earlier->second.first)) {
                    failAt(member.keyPosition(),
                           "{}: {} is also defined at {}, and neither file includes the other", key,
                           cite(member.key), includes_.documents_.locate(earlier->second.second));
                }
                earlier->second = {file, member.keyPosition()};
            }
        }
    }

    Includes& includes_;
    std::vector<const SourceDefinitions*>& sources_;
    std::vector<File> files_;
    std::vector<std::size_t> order_;
    std::map<std::filesystem::path, std::size_t> seen_;
};

Includes::ExpandedFile Includes::expand(const Value& file, const std::filesystem::path& path) {
    Value keys = normalised(file);
    if (keys["sources"].isNull()) {
        return {std::move(keys)};
    }
    if (!sourceReader_) {
        failAt(keys["sources"].position(), "sources: this program cannot read a game's own files");
    }
    const SourceDefinitions& sources = sourceReader_->read(keys["sources"], path);
    return {overlay(sources.keys, keys.erase("sources"), sceneShape()).at(keys.position()), &sources};
}

Includes::ExpandedFile Includes::readOnce(const std::filesystem::path& path,
                                          const std::filesystem::path& identity) {
    const std::scoped_lock lock(mutex_);
    auto found = included_.find(identity);
    if (found == included_.end()) {
        found = included_.emplace(identity, expand(documents_.read(path), path)).first;
    }
    return found->second;
}

SceneDocument Includes::resolve(const Value& scene, const std::filesystem::path& path) {
    try {
        const ExpandedFile own = expand(scene, path);
        std::vector<const SourceDefinitions*> sources(own.sources != nullptr ? 1 : 0, own.sources);
        Value keys =
            own.keys["include"].isNull() ? own.keys : IncludeWalk(*this, sources).merge(own.keys, path);
        return sources.empty() ? SceneDocument{std::move(keys)}
                               : sourceReader_->finish(std::move(keys), sources);
    } catch (const DocumentError& error) {
        documents_.rethrow(error);
    }
}

SceneDocument overlayScene(const SceneDocument& base, const SceneDocument& top) {
    Value under = withoutOwnKeys(base.keys);
    if (top.keys.find("goal") != nullptr && base.keys["task"].isMap()) {
        // The top scene replaces the goal, so only `maxSteps` of the base's task still applies.
        under.set("task", Value::map().add("maxSteps", base.keys["task"]["maxSteps"]));
    }
    SceneDocument whole{overlay(under, normalised(top.keys), sceneShape()), base.faults};
    whole.faults.append(top.faults);
    return whole;
}

std::filesystem::path tidied(const std::filesystem::path& path) {
    std::error_code eitherIsMissing;
    const std::filesystem::path normal = path.lexically_normal();
    return normal == path || std::filesystem::equivalent(normal, path, eitherIsMissing) ? normal : path;
}

}  // namespace satchel::core
