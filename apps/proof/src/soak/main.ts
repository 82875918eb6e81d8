throw new Error("The soak is not written yet.");
