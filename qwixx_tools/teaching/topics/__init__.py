"""The kinds of task, a file for each topic. A kind is a function from a `TaskSetter` to a task."""
