mod random_trees;
mod rules;
