import type { ScheduleRequest, ScheduleResponse } from '@protocol';
import { family } from '../engine/family';

type Answers = {
  list: 'schedules';
  get: 'schedule';
  describe: 'subject';
  read_timetable: 'timetable';
  preview: 'preview';
  save: 'schedule';
  pause: 'schedule';
  resume: 'schedule';
  mark_read: 'schedule';
};

const schedules = family<ScheduleRequest, ScheduleResponse, Answers>(
  (request) => ({ type: 'schedules', request }),
  ({ type }) => type === 'schedules_changed',
);

export const { ask: askSchedules, use: useSchedules } = schedules;
