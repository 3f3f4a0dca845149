#pragma once

#include "formats/engine_files.hpp"

namespace satchel::core {

/// Finds the defaults that Godot leaves out of its resources, in the scripts that export them.
class GodotDefaults {
public:
    /// The arguments must outlive the object.
    GodotDefaults(const EngineFiles& engine, const std::filesystem::path& project)
        : engine_(engine), project_(project) {}

    /// For each path in the row, with `*` for the indexes of a list, adds its default, or null if that is no
    /// plain number, flag or text. Returns whether the row's own script was found.
    bool collect(const Value& row, const std::string& prefix, std::map<std::string, Value>& defaults);

private:
    /// The defaults of a script and of the scripts that it extends. Null if there is no such script.
    const Value& defaultsOf(const std::filesystem::path& script);
    std::filesystem::path scriptOfClass(const std::string& name);

    const EngineFiles& engine_;
    const std::filesystem::path& project_;
    std::map<std::filesystem::path, Value> byScript_;
    std::optional<TextMap<std::filesystem::path>> scriptByClass_;
};

}  // namespace satchel::core
