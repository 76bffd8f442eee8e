strategy: patient:Patient
