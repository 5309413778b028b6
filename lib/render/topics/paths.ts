export const RESULT_FILE_NAME = 'topics.json';
