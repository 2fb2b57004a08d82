course: Lectures in statistics
