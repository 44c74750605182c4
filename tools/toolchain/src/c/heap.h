
// The allocator behind `alloc`: first fit, from a list of the free blocks in order of address.
// Rust gives a block's size when it frees it, so blocks in use have no header.

typedef struct Free { struct Free *next; u32 size; } Free;

#define GRAIN sizeof(Free)
#define GRAINS(size) (((size) + GRAIN - 1) & -GRAIN)

static Free heap[GRAINS(HEAP_SIZE) / GRAIN] __attribute__((aligned(GRAIN))), *heap_list;
static _Bool heap_is_ready;

SHARED void heap_dealloc(ptr start, u32 size, u32 alignment) {
  Free *before = 0, **link = &heap_list, *block = (Free *)start;
  while (*link && *link < block) before = *link, link = &before->next;
  Free *after = *link;
  *block = (Free){after, GRAINS(size)};
  *link = block;
  if (start + block->size == (ptr)after) *block = (Free){after->next, block->size + after->size};
  if (before && (ptr)before + before->size == start) *before = (Free){block->next, before->size + block->size};
}

// Takes some bytes out of the free block at `link`, if they lie within it.
SHARED ptr heap_take(Free **link, ptr start, u32 size) {
  Free *block = *link;
  u32 ahead = start - (ptr)block;
  if (ahead > block->size || size > block->size - ahead) return 0;
  Free *next = block->next;
  u32 behind = block->size - ahead - size;
  if (behind) *(Free *)(start + size) = (Free){next, behind}, next = (Free *)(start + size);
  if (ahead) *block = (Free){next, ahead};
  else *link = next;
  return start;
}

SHARED ptr heap_alloc(u32 size, u32 alignment) {
  if (!heap_is_ready) heap_is_ready = 1, heap_dealloc((ptr)heap, sizeof heap, 1);
  for (Free **link = &heap_list; *link; link = &(*link)->next) {
    ptr start = heap_take(link, (ptr)(((u32)*link + alignment - 1) & -alignment), GRAINS(size));
    if (start) return start;
  }
  return 0;
}

SHARED ptr heap_alloc_zeroed(u32 size, u32 alignment) {
  ptr start = heap_alloc(size, alignment);
  if (start) runtime_memset(start, 0, size);
  return start;
}

// A block stays where it is if it can, since a small heap has no room for two copies.
SHARED ptr heap_realloc(ptr start, u32 size, u32 alignment, u32 new_size) {
  u32 has = GRAINS(size), needs = GRAINS(new_size);
  if (needs < has) heap_dealloc(start + needs, has - needs, 1);
  if (needs <= has) return start;
  for (Free **link = &heap_list; *link; link = &(*link)->next)
    if ((ptr)*link == start + has && heap_take(link, start + has, needs - has)) return start;
  ptr moved = heap_alloc(new_size, alignment);
  if (moved) runtime_memcpy(moved, start, size), heap_dealloc(start, size, alignment);
  return moved;
}
