"""What a model is and what it did, without torch: settings, inputs, task, Run and Trace."""
