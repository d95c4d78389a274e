#pragma once

namespace diorama::cli {

/// Sets the C library's heap up for a short run that fills a few large pictures.
void prepare_heap();

} // namespace diorama::cli
