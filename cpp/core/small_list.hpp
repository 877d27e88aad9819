#pragma once

#include <algorithm>
#include <array>
#include <memory>

namespace boardsim::BOARDSIM_LEVEL {

// A list of any length, which is on the stack while it is short. New items are left uninitialized.
template <class Item, int kInline>
class SmallList {
  public:
    template <class Other>
    using Room = SmallList<Other, kInline>;

    SmallList() { items_ = inline_.data(); }
    explicit SmallList(int size) : SmallList() { resize(size); }
    SmallList(const SmallList& other) : SmallList() { *this = other; }

    SmallList& operator=(const SmallList& other) {
        if (this == &other) return *this;
        clear();
        resize(other.size_);
        std::copy_n(other.items_, size_, items_);
        return *this;
    }

    void push_back(Item item) {
        resize(size_ + 1);
        items_[size_ - 1] = item;
    }
    void clear() { size_ = 0; }
    void resize(int size) {
        if (size > room_) [[unlikely]]
            grow(size);
        size_ = size;
    }

    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    Item& operator[](int index) { return items_[index]; }
    const Item& operator[](int index) const { return items_[index]; }
    Item* data() { return items_; }
    Item* begin() { return items_; }
    Item* end() { return items_ + size_; }
    const Item* data() const { return items_; }
    const Item* begin() const { return items_; }
    const Item* end() const { return items_ + size_; }

  private:
    [[gnu::noinline]] void grow(int size) {
        room_ = std::max(size, 2 * size_);
        // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would clear it
        auto larger = std::make_unique_for_overwrite<Item[]>(room_);
        std::copy_n(items_, size_, larger.get());
        heap_ = std::move(larger);
        items_ = heap_.get();
    }

    Item* items_;
    int size_ = 0;
    int room_ = kInline;
    std::unique_ptr<Item[]> heap_;  // NOLINT(modernize-avoid-c-arrays)
    std::array<Item, kInline> inline_;
};

}  // namespace boardsim::BOARDSIM_LEVEL
