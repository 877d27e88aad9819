#pragma once

#include <array>
#include <cassert>

namespace boardsim::BOARDSIM_LEVEL {

// A list on the stack. Its room is left uninitialized, as it is made afresh for every move.
template <class Item, int kRoom>
class FixedList {
  public:
    static constexpr int kCapacity = kRoom;
    template <class Other>
    using Room = std::array<Other, kRoom>;

    void push_back(Item item) {
        assert(size_ < kCapacity);
        items_[size_++] = item;
    }
    void clear() { size_ = 0; }
    void resize(int size) { size_ = size; }

    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Item& operator[](int index) { return items_[index]; }
    const Item& operator[](int index) const { return items_[index]; }
    Item* begin() { return items_.data(); }
    Item* end() { return items_.data() + size_; }
    const Item* begin() const { return items_.data(); }
    const Item* end() const { return items_.data() + size_; }

  private:
    std::array<Item, kCapacity> items_;
    int size_ = 0;
};

}  // namespace boardsim::BOARDSIM_LEVEL
