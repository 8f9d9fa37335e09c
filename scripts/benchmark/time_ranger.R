# usage: Rscript time_ranger.R FOLDER
# Prints the seconds that ranger takes to predict with the forest and rows that time_forest left in FOLDER.
library(ranger)
folder <- commandArgs(trailingOnly = TRUE)[1]
read_cells <- function(name, columns) {
  path <- file.path(folder, name)
  matrix(as.numeric(readBin(path, "integer", file.size(path) / 4)), ncol = columns, byrow = TRUE)
}
rows <- read_cells("rows.bin", 101)
nodes <- read_cells("nodes.bin", 5)
features <- rows[, -1]
colnames(features) <- paste0("x", 1:100)

# A token forest supplies the rest of the object. Each leaf has one vote here and two in plasmob.
forest <- ranger(x = features[1:11, ], y = 0:10, classification = TRUE, num.trees = 1, num.threads = 1)$forest
trees <- unname(split(seq_len(nrow(nodes)), nodes[, 1]))
forest$num.trees <- length(trees)
forest$child.nodeIDs <- lapply(trees, function(tree) list(nodes[tree, 2], nodes[tree, 3]))
forest$split.varIDs <- lapply(trees, function(tree) nodes[tree, 4])
forest$split.values <- lapply(trees, function(tree) nodes[tree, 5])

seconds <- system.time(called <- predict(forest, features, num.threads = 1, verbose = FALSE))[["elapsed"]]
stopifnot(mean(called$predictions == rows[, 1]) > 0.9)
cat(seconds, "\n")
