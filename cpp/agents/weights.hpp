// The fitted numbers of a game's networks, by the names of their arrays. They are large, so all
// agents that play with the same weights read one copy.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/fields.hpp"

namespace boardsim {

class Weights {
  public:
    bool has(const std::string& name) const { return arrays_.contains(name); }

    std::vector<std::string> names() const {
        std::vector<std::string> names;
        names.reserve(arrays_.size());
        for (const auto& [name, array] : arrays_) names.push_back(name);
        return names;
    }

    std::span<int16_t> add_zeros(const std::string& name, size_t size) {
        arrays_[name] = {std::vector<CacheLine>(1 + size / kLineSize), size};
        return change(name);
    }

    void add(const Weights& more) { arrays_.insert(more.arrays_.begin(), more.arrays_.end()); }

    // It starts on a cache line, and lasts as long as this object.
    std::span<const int16_t> array(const std::string& name, size_t size) const {
        const auto found = arrays_.find(name);
        require(found != arrays_.end() && found->second.size == size,
                name + " is missing, or has the wrong length");
        return {reinterpret_cast<const int16_t*>(found->second.lines.data()), size};
    }

    size_t size_of(const std::string& name) const { return has(name) ? arrays_.at(name).size : 0; }

    std::span<int16_t> change(const std::string& name) {
        Array& array = arrays_.at(name);
        return {reinterpret_cast<int16_t*>(array.lines.data()), array.size};
    }

  private:
    static constexpr size_t kLineSize = 32;

    struct alignas(64) CacheLine {
        std::array<int16_t, kLineSize> numbers;
    };

    struct Array {
        std::vector<CacheLine> lines;
        size_t size = 0;
    };

    std::map<std::string, Array> arrays_;
};

}  // namespace boardsim
