import{f as o}from"./chunk-OPBQTZ24.js";import"./chunk-ZA5SKEX5.js";import"./chunk-NIU472FQ.js";import"./chunk-DVPKBGR6.js";import"./chunk-YOT4BQI3.js";export{o as LevelPicker};
