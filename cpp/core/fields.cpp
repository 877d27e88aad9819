#include "core/fields.hpp"

#include <iterator>
#include <stdexcept>

namespace boardsim {

void require(bool condition, const std::string& complaint) {
    if (!condition) throw std::invalid_argument(complaint);
}

int read_number(const Fields& fields, const std::string& name, Range values) {
    return read_list(fields, name, {1, 1}, values).front();
}

std::vector<int> read_list(const Fields& fields, const std::string& name, Range size,
                           Range values) {
    const auto found = fields.find(name);
    require(found != fields.end(), name + " is missing");
    const Numbers& numbers = found->second;
    require(std::ssize(numbers) >= size.low && std::ssize(numbers) <= size.high,
            name + " has the wrong length");
    std::vector<int> list;
    for (const int64_t number : numbers) {
        require(number >= values.low && number <= values.high, name + " is out of range");
        list.push_back(static_cast<int>(number));
    }
    return list;
}

}  // namespace boardsim
