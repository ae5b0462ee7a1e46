// The script of `vigil check --format html`. It replaces the text report, which is there for
// readers without scripts.
import type { Page } from '../model';
import { mountView } from '../view/view';
import './report.css';

const app = document.getElementById('app');
const json = document.getElementById('page')?.textContent;
if (app && json) mountView(app, JSON.parse(json) as Page, { heading: true });
