// Named lists of integers: the form in which rules and positions enter and leave the core.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace boardsim {

using Numbers = std::vector<int64_t>;
using Fields = std::map<std::string, Numbers>;

struct Range {
    int64_t low;
    int64_t high;
};

// Users' input is checked, with better messages, before it gets here. These checks only keep
// values inside the core's arrays, and throw std::invalid_argument.
void require(bool condition, const std::string& complaint);
int read_number(const Fields& fields, const std::string& name, Range values);
std::vector<int> read_list(const Fields& fields, const std::string& name, Range size, Range values);

template <class Number, size_t kSize>
void read_array(const Fields& fields, const std::string& name, Range values,
                std::array<Number, kSize>& array) {
    const auto list = read_list(fields, name, {kSize, kSize}, values);
    for (size_t i = 0; i < kSize; ++i) array[i] = static_cast<Number>(list[i]);
}

}  // namespace boardsim
