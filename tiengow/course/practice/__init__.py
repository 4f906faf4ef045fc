"""Questions that are made from a seed (the drills and the readiness check), and the progress that a learner keeps."""
