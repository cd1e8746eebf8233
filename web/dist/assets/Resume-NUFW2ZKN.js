import{a as o}from"./chunk-STETOQDR.js";import"./chunk-DVPKBGR6.js";import"./chunk-YOT4BQI3.js";export{o as Resume};
