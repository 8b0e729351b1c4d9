/** What a study found beyond its tables: plain data, and all that its report needs. */
export type StudyRecord = { kind: never };
